#pragma once

#include "emulator/memory.h"

/// The heap that `malloc` and `new` draw on in a kernel.
namespace warpwise::emulator {

/// Null when it is full.
void* allocate_on_device(size_t bytes, Maker maker, const char* made_by, SiteId site);

void free_on_heap(void* pointer, Maker maker, const char* function, SiteId site);

}  // namespace warpwise::emulator
