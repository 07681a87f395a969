#pragma once

#include "emulator/observer.h"

/// What one request costs, by the rules of GPUs since Volta.
namespace warpwise::emulator {

struct Cost {
    unsigned actual;
    unsigned ideal;  ///< with the same distinct bytes laid out at their best
};

unsigned distinct_addresses(const Request& request);

/// 32-byte sectors of global memory.
Cost sectors_of(const Request& request);

/// Passes through the 32 banks of shared memory.
Cost wavefronts_of(const Request& request);

}  // namespace warpwise::emulator
