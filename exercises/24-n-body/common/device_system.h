#pragma once

// The checks' way of calling a step on float4 arrays. Include the rung's own header first.

#include "device_checks.h"
#include "layouts.h"

/// The task gives a velocity's `w` no meaning, so no answer may count on its being 0.
inline std::vector<float4> with_any_w(std::vector<float4> velocities) {
    for (float4& velocity : velocities) velocity.w = 7;
    return velocities;
}

struct DeviceSystem {
    static constexpr Layout layout = Layout::float4_arrays;

    explicit DeviceSystem(const System& system)
        : positions("positions", to_positions<float4>(system)),
          velocities("velocities", with_any_w(to_velocities<float4>(system))) {}

    /// With no values, for a dry run.
    explicit DeviceSystem(int n) : positions("positions", n), velocities("velocities", n) {}

    void step(float dt) const {
        nbody_step(static_cast<int>(positions.size()), dt, positions.data(), velocities.data());
    }

    System download() const { return from_arrays(positions.download(), velocities.download()); }

    warpwise::DeviceArray<float4> positions;
    warpwise::DeviceArray<float4> velocities;
};

inline const Stepper stepper{DeviceSystem::layout, advance_on_device<DeviceSystem>};
