#include <warpwise/gpu_speed.h>

#include "nbody_port.h"
#include "oracle.h"

using namespace warpwise;

namespace {

constexpr double operations_per_interaction = 20;

/// Only the forces: moving the bodies takes no time beside them.
__global__ void one_block(int n, float dt, Body* bodies) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        const Body self = bodies[i];
        float3 sum = {0, 0, 0};
        for (int j = 0; j < n; ++j) {
            const float3 d = {bodies[j].x - self.x, bodies[j].y - self.y, bodies[j].z - self.z};
            const float inverse = rsqrtf(d.x * d.x + d.y * d.y + d.z * d.z + softening);
            const float weight = inverse * inverse * inverse;
            sum = {sum.x + d.x * weight, sum.y + d.y * weight, sum.z + d.z * weight};
        }
        bodies[i].vx += dt * sum.x;
        bodies[i].vy += dt * sum.y;
        bodies[i].vz += dt * sum.z;
    }
}

}  // namespace

SPEED_CHECK("it is far faster than a single block", 4) {
    constexpr int n = 32768;
    constexpr float dt = 0.001f;
    given(text("n = ", n));
    DeviceArray<Body> bodies("bodies", n);
    std::vector<Body> before;
    run_race({
        .unit = "billion interactions a second",
        .work = double{n} * n,
        .prepare =
            [&] {
                before = random_bodies(n);
                bodies.upload(before);
            },
        .answer = [&] { nbody_step(n, dt, bodies.data()); },
        .verify = [&] { expect_stepped(before, bodies.download(), dt); },
        .baseline = {"one block", [&] { one_block<<<1, 1024>>>(n, dt, bodies.data()); }},
        .ceiling = fp32_rate(operations_per_interaction),
        .share = 0.05,  // a plain port, with an exact square root and division, at this size
    });
}
