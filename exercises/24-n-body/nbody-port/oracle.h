#pragma once

#include <warpwise/checks.h>

#include <array>
#include <cmath>

#include "nbody_port.h"

using Triple = std::array<double, 3>;

inline Triple position_of(const Body& body) {
    return {body.x, body.y, body.z};
}

inline Triple velocity_of(const Body& body) {
    return {body.vx, body.vy, body.vz};
}

inline std::vector<Body> random_bodies(int n) {
    const std::vector<float> values = warpwise::random_floats(size_t{6} * n, -1, 1);
    std::vector<Body> bodies;
    for (const float* v = values.data(); v != values.data() + values.size(); v += 6) {
        bodies.push_back({v[0], v[1], v[2], v[3], v[4], v[5]});
    }
    return bodies;
}

/// Compares body `i` after a step with the same step in double precision.
inline void expect_stepped(const std::vector<Body>& before, const std::vector<Body>& after,
                           size_t i, double dt) {
    const Body& self = before[i];
    double pull[3] = {};
    double total_pull = 0;  // rounding grows with the size of the terms, not of their sum
    for (const Body& other : before) {
        const double d[3] = {double{other.x} - self.x, double{other.y} - self.y,
                             double{other.z} - self.z};
        const double squared = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + softening;
        const double weight = 1 / (squared * std::sqrt(squared));
        for (int axis = 0; axis < 3; ++axis) pull[axis] += d[axis] * weight;
        total_pull += 1 / squared;
    }
    const double slack = 1e-6 + 3e-5 * dt * (total_pull - 1 / softening);
    const std::string name = warpwise::text("bodies[", i, "].");
    Triple velocity = velocity_of(self);
    for (int axis = 0; axis < 3; ++axis) {
        velocity[axis] += dt * pull[axis];
        warpwise::expect_close(velocity_of(after[i])[axis], velocity[axis], {1e-6, slack},
                               name + 'v' + "xyz"[axis]);
    }
    for (int axis = 0; axis < 3; ++axis) {
        warpwise::expect_close(position_of(after[i])[axis],
                               position_of(self)[axis] + dt * velocity[axis],
                               {1e-6, 1e-6 + dt * slack}, name + "xyz"[axis]);
    }
}

/// The same for every body of a small system, and for the ends and a sample of a large one.
inline void expect_stepped(const std::vector<Body>& before, const std::vector<Body>& after,
                           double dt) {
    const size_t n = before.size();
    const size_t stride = n <= 1100 ? 1 : n / 150 + warpwise::random_int(0, 9);
    for (size_t i = 0; i < n; i += stride) expect_stepped(before, after, i, dt);
    expect_stepped(before, after, n - 1, dt);
}
