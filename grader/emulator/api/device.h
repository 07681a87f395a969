#pragma once

#include "child/card.h"
#include "emulator/execution/kernels.h"

/// What a program has set on the device.
namespace warpwise::emulator {

/// The bytes that `malloc` and `new` in kernels may hold at once: cudaLimitMallocHeapSize.
size_t device_heap_limit();

/// Takes on the card's sizes.
void imitate(const Card& card);

int multiprocessor_count();

/// The bytes of each thread's stack: cudaLimitStackSize.
size_t device_stack_limit();

/// How many blocks of this kernel the whole device holds at once.
uint64_t most_resident_blocks(const KernelFacts& facts, int block_size, size_t dynamic_shared_bytes);

/// Only the PTX engine can run several blocks at once.
void allow_cooperative_launches();

/// Remembers the flags that pinned memory was allocated with, for cudaHostGetFlags.
void note_host_flags(const void* pointer, unsigned flags);

/// Puts the device's flags and preferences back as they were at the start.
void reset_settings();

}  // namespace warpwise::emulator
