#pragma once

#include <cstddef>

/// Variables declared __shared__, __device__, __constant__ or __managed__. Blocks run one at a time, so a single
/// copy of a shared variable serves them all.
namespace warpwise::emulator {

/// Called as a launch begins.
void prepare_shared_memory(size_t dynamic_bytes);

/// Called as each block begins: what the last one left is not there to be relied on.
void clear_shared_memory();

}  // namespace warpwise::emulator
