#pragma once

#include <cstddef>
#include <string>

namespace warpwise::emulator {

constexpr size_t default_shared_bytes = 48 << 10;
constexpr unsigned most_block_z = 64;
constexpr unsigned most_grid_x = 0x7FFFFFFF;
constexpr unsigned most_grid_yz = 65535;

/// What is known of a kernel. Its static shared memory is learnt by running it.
struct KernelFacts {
    size_t static_shared_bytes = 0;
    size_t dynamic_shared_limit = 0;  ///< if raised by cudaFuncSetAttribute
    unsigned most_threads = 0;
};

KernelFacts& facts_of(const void* kernel);

/// Counts a __shared__ variable against the running launch's limit.
void claim_shared_memory(size_t bytes);

/// Static and dynamic, for the running launch.
size_t shared_bytes_in_use();

}  // namespace warpwise::emulator
