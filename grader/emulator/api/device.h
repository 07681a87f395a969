#pragma once

#include <cstddef>

/// What a program has set on the device.
namespace warpwise::emulator {

/// The bytes that `malloc` and `new` in kernels may hold at once: cudaLimitMallocHeapSize.
size_t device_heap_limit();

/// Remembers the flags that pinned memory was allocated with, for cudaHostGetFlags.
void note_host_flags(const void* pointer, unsigned flags);

/// Puts the device's flags and preferences back as they were at the start.
void reset_settings();

}  // namespace warpwise::emulator
