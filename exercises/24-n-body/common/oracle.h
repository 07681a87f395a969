#pragma once

// The step in double precision. Include the rung's own header first: it defines `softening`.

#include <warpwise/checks.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "particle.h"

/// The first two rungs have an array of Body, with masses of 1. The others have float4 arrays.
enum class Layout { bodies, float4_arrays };

/// Bodies in a cube of side 2. Every number is exactly a float.
inline System random_system(int n, Layout layout, float top_speed = 1) {
    const std::vector<float> places = warpwise::random_floats(size_t{3} * n, -1, 1);
    const std::vector<float> speeds = warpwise::random_floats(size_t{3} * n, -top_speed, top_speed);
    const std::vector<float> masses = warpwise::random_floats(n, 0.25F, 1.75F);
    System system(n);
    for (size_t i = 0; i < system.size(); ++i) {
        const float* p = &places[3 * i];
        const float* v = &speeds[3 * i];
        system[i] = {
            {p[0], p[1], p[2]}, {v[0], v[1], v[2]}, layout == Layout::bodies ? 1 : masses[i]};
    }
    return system;
}

/// The same, but alike on every seed, so that a costly check need be proved once.
inline System fixed_system(int n, Layout layout) {
    std::mt19937 bits(n);
    const auto between = [&](double low, double high) -> double {
        return static_cast<float>(low +
                                  (high - low) * std::ldexp(static_cast<double>(bits()), -32));
    };
    const auto in_cube = [&] { return Vector{between(-1, 1), between(-1, 1), between(-1, 1)}; };
    System system(n);
    for (Particle& body : system) {
        body = {in_cube(), in_cube(), layout == Layout::bodies ? 1 : between(0.25, 1.75)};
    }
    return system;
}

struct Pull {
    Vector acceleration;
    double size_of_terms = 0;  ///< rounding grows with this, not with the size of their sum
};

inline Pull pull_on(const System& system, size_t i) {
    const Particle* self = &system[i];
    Pull pull;
    for (const Particle *other = system.data(), *end = other + system.size(); other != end;
         ++other) {
        if (other == self) continue;
        const double dx = other->position.x - self->position.x;
        const double dy = other->position.y - self->position.y;
        const double dz = other->position.z - self->position.z;
        const double squared = dx * dx + dy * dy + dz * dz + softening;
        const double size = other->mass / squared;
        const double weight = size / std::sqrt(squared);
        pull.acceleration.x += dx * weight;
        pull.acceleration.y += dy * weight;
        pull.acceleration.z += dz * weight;
        pull.size_of_terms += size;
    }
    return pull;
}

/// `name` is the vector's, up to the letter of an axis.
inline void expect_near(Vector actual, Vector expected, warpwise::Tolerance tolerance,
                        const std::string& name) {
    warpwise::expect_close(actual.x, expected.x, tolerance, name + 'x');
    warpwise::expect_close(actual.y, expected.y, tolerance, name + 'y');
    warpwise::expect_close(actual.z, expected.z, tolerance, name + 'z');
}

inline void expect_body_stepped(const System& before, const System& after, size_t i, Layout layout,
                                double dt, int steps) {
    using warpwise::text;
    const bool bodies = layout == Layout::bodies;
    const Particle& start = before[i];
    const Pull pull = pull_on(before, i);
    const double time = steps * dt;
    const double long_sum = std::max(1.0, std::sqrt(static_cast<double>(before.size()) / 16384));
    const double accuracy = steps == 1 ? 3e-5 * long_sum : 2e-3;
    const double rounding = 1e-6 * std::sqrt(steps);
    const double slack = rounding + accuracy * time * pull.size_of_terms;

    expect_near(after[i].velocity, start.velocity + time * pull.acceleration, {rounding, slack},
                bodies ? text("bodies[", i, "].v") : text("velocities[", i, "]."));
    const Vector mean_velocity = start.velocity + (time + dt) / 2 * pull.acceleration;
    expect_near(after[i].position, start.position + time * mean_velocity,
                {rounding, rounding + time * slack},
                text(bodies ? "bodies[" : "positions[", i, "]."));
    warpwise::expect_close(after[i].mass, start.mass, {}, text("the mass, positions[", i, "].w,"));
}

/// Compares every body of a small system, and the ends and a sample of a large one. Several steps
/// must be so short that the forces hardly change.
inline void expect_stepped(const System& before, const System& after, Layout layout, double dt,
                           int steps = 1) {
    const size_t n = before.size();
    const size_t samples = std::clamp<size_t>(2'000'000 / n, 12, 100);
    const size_t stride = n <= 1600 ? 1 : (n / samples) | 1;
    for (size_t i = 0; i < n; i += stride) expect_body_stepped(before, after, i, layout, dt, steps);
    expect_body_stepped(before, after, n - 1, layout, dt, steps);
}
