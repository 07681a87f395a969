#pragma once

#include <cstdint>
#include <string>

#include "emulator/observer.h"

/// The phrases that diagnostics are built from.
namespace warpwise::emulator {

/// "1 byte", "4 bytes".
std::string counted(long long count, const std::string& noun);

/// "7" for a size or index along x alone, else "(7, 2)" or "(7, 2, 1)".
std::string coordinates(uint3 index, dim3 extent);

/// "thread 5 of block 2".
std::string thread_name(const Operation& launch, unsigned thread, uint64_t block);

/// "kernel `add`", "the cudaMemcpyAsync".
std::string operation_name(const Operation& operation);

/// "the default stream", "stream 2".
std::string stream_name(int stream);

/// Who is running now: a thread, an operation or "the host".
std::string running_name();

/// "reads", "writes" or "updates".
std::string verb(Action action);

/// "the 1000 floats allocated at line 12", "the 64 ints of `tile`".
std::string allocation_name(const Allocation& allocation, size_t access_bytes = 0);

/// "element 1000 of 1000 floats allocated at line 12".
std::string element_name(const Allocation& allocation, uintptr_t address, size_t access_bytes);

std::string capitalised(std::string text);

}  // namespace warpwise::emulator
