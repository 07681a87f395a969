#include "emulator/estimate/launch_history.h"

#include <cstring>

namespace warpwise::emulator::estimate {
namespace {

/// For a kernel's first sample, in instructions: about a tenth of a second.
constexpr uint64_t sample_work = 2'000'000;

/// After so many samples of a kernel, a launch is sampled only when their number has grown by a quarter.
constexpr uint64_t eager_samples = 16;

std::vector<uint64_t> shape_of(const Operation& launch) {
    return {launch.grid.x,
            launch.grid.y,
            launch.grid.z,
            launch.block.x,
            launch.block.y,
            launch.block.z,
            launch.dynamic_shared_bytes};
}

/// The shape, the arguments, and the state of the memory that they point to.
std::vector<uint64_t> key_of(const ptx::Launch& launch, const DeviceState& device) {
    std::vector<uint64_t> key = shape_of(launch.operation);
    for (size_t at = 0; at < launch.arguments.size(); at += sizeof(uint64_t)) {
        uint64_t word = 0;
        std::memcpy(&word, &launch.arguments[at], std::min(sizeof word, launch.arguments.size() - at));
        key.push_back(word);
        if (const Allocation* allocation = memory.near(word))
            key.insert(key.end(), {device.is_in_l2(*allocation), device.stale.contains(allocation)});
    }
    return key;
}

}  // namespace

LaunchEstimate LaunchHistory::estimate(ptx::Launch& launch, const DeviceState& device, SamplingCost& cost) {
    KernelHistory& kernel = kernels_[&launch.kernel];
    ++kernel.launches;

    // The same arguments take the same time, unless the kernel goes by what it finds in memory.
    const std::vector<uint64_t> key = key_of(launch, device);
    const auto same = kernel.by_arguments.find(key);
    if (same != kernel.by_arguments.end() && !same->second.is_steered) return same->second;

    const std::vector<uint64_t> shape = shape_of(launch.operation);
    const bool is_due = kernel.samples < eager_samples || kernel.launches >= kernel.next_due;
    if (!is_due && kernel.by_shape.contains(shape)) return kernel.by_shape.at(shape);

    kernel.next_due = kernel.launches + kernel.launches / 4;
    const uint64_t work = sample_work / (1 + kernel.samples++ / 2);
    return kernel.by_arguments[key] = kernel.by_shape[shape] = estimate_launch(launch, device, work, cost);
}

}  // namespace warpwise::emulator::estimate
