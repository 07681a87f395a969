#pragma once

#include <vector>

#include "emulator/estimate/launch_time.h"

namespace warpwise::emulator::estimate {

struct LaunchEstimate {
    Failure failure = Failure::none;
    LaunchTime time;
    Cause cause;
    bool is_steered = false;  ///< what it does depends on values in global memory
    double work = 0;          ///< what running the whole launch would cost the emulator, in instructions

    struct Touched {
        const Allocation* allocation;
        double bytes;
        bool is_written;
    };
    std::vector<Touched> touched;
};

struct SamplingCost {
    int samples = 0;
    double work = 0;  ///< in instructions
};

/// Runs a sample of the launch's blocks, for about `work` instructions. It does so in a copy of the process, so that they
/// leave no trace.
LaunchEstimate estimate_launch(ptx::Launch& launch, const DeviceState& device, uint64_t work, SamplingCost& cost);

}  // namespace warpwise::emulator::estimate
