#pragma once

#include "emulator/memory.h"

namespace warpwise::emulator {

constexpr size_t managed_page_bytes = 4096;

/// Moves the managed pages under a range ahead of their use.
void prefetch_pages(const Allocation& allocation, uintptr_t address, size_t bytes, bool to_device);

}  // namespace warpwise::emulator
