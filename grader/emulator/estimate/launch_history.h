#pragma once

#include <map>
#include <vector>

#include "emulator/estimate/sampling.h"

namespace warpwise::emulator::estimate {

/// A program may launch a kernel thousands of times. This decides which launches are sampled, and for how long.
class LaunchHistory {
public:
    LaunchEstimate estimate(ptx::Launch& launch, const DeviceState& device, SamplingCost& cost);

private:
    struct KernelHistory {
        uint64_t launches = 0, samples = 0, next_due = 0;
        std::map<std::vector<uint64_t>, LaunchEstimate> by_arguments, by_shape;
    };

    std::map<const ptx::Function*, KernelHistory> kernels_;
};

}  // namespace warpwise::emulator::estimate
