#pragma once

// What every rung must get right. Include the rung's own header first.

#include <functional>

#include "oracle.h"

/// The student's step, as the checks call it.
struct Stepper {
    Layout layout;
    std::function<System(const System& start, float dt, int steps)> advance;
};

/// If there are masses and more than a few bodies, takes away the mass of one.
inline System with_massless_body(System system, Layout layout) {
    if (layout == Layout::float4_arrays && system.size() > 3)
        system[system.size() * 3 / 4].mass = 0;
    return system;
}

inline System mixed_system(int n, Layout layout) {
    return with_massless_body(random_system(n, layout), layout);
}

/// Compares one step of each size with the same step in double precision. It draws no random number.
inline void expect_fixed_steps(const Stepper& stepper, const std::vector<int>& counts) {
    constexpr float dt = 0.035F;
    for (const int n : counts) {
        warpwise::given(warpwise::text("n = ", n, ", dt = ", warpwise::digits(dt)));
        const System before = with_massless_body(fixed_system(n, stepper.layout), stepper.layout);
        expect_stepped(before, stepper.advance(before, dt, 1), stepper.layout, dt);
    }
}

/// Compares each of `steps` steps with the same step in double precision.
inline void expect_steps(const Stepper& stepper, const std::vector<int>& counts, int steps = 1) {
    using namespace warpwise;
    for (const int n : counts) {
        const auto dt = static_cast<float>(random_real(0.02, 0.05));
        System before = mixed_system(n, stepper.layout);
        for (int step = 1; step <= steps; ++step) {
            given(text("n = ", n, ", dt = ", digits(dt), steps > 1 ? text(", step ", step) : ""));
            const System after = stepper.advance(before, dt, 1);
            expect_stepped(before, after, stepper.layout, dt);
            before = after;
        }
    }
}

/// Two bodies at rest, with nothing else to pull them, so that even a faint pull has all its digits.
inline void expect_faint_pull(const Stepper& stepper, double apart, double mass) {
    using namespace warpwise;
    given(text("two bodies at rest, of mass ", mass, ", at x = 0 and x = ", apart, ", dt = 1"));
    const System before{{{0, 0, 0}, {0, 0, 0}, mass}, {{apart, 0, 0}, {0, 0, 0}, mass}};
    const System after = stepper.advance(before, 1, 1);
    for (const size_t i : {0, 1}) {
        expect_close(after[i].velocity.x, pull_on(before, i).acceleration.x, {.relative = 1e-3},
                     text("body ", i, "'s velocity along x"));
    }
}

/// One long step of the bodies that a short cut is likely to get wrong.
inline void expect_awkward_step(const Stepper& stepper) {
    constexpr float dt = 2;
    System before = mixed_system(6, stepper.layout);
    before[0].position = {0, 0, 0};
    before[1].position = before[2].position = {0.5, -0.25, 0.75};
    before[3].position = {0.5, -0.25, 0.75 + 1.0 / 128};
    before[4].position = {1.0 / 32768, 0, 0};
    before[5].position = {200, -100, 50};
    before[5].velocity = {0, 0, 0};
    warpwise::given(
        warpwise::text("n = 6, dt = 2: body 0 is at the origin, 4 is 0.00003 from it, 1 and 2 are "
                       "in the same place, 3 "
                       "is very near them, ",
                       before[4].mass == 0 ? "4 has no mass, " : "", "and 5 is far away"));
    expect_stepped(before, stepper.advance(before, dt, 1), stepper.layout, dt);

    for (const double apart : {0x1p-34, 0x1p14}) expect_faint_pull(stepper, apart, 1);
    if (stepper.layout == Layout::float4_arrays) expect_faint_pull(stepper, 1, 0x1p-40);
}

/// Two bodies go once round their centre of mass, in an even number of steps. They are started so
/// that kicks and drifts take them along the sides of regular polygons, however few the steps.
inline void expect_orbit(const Stepper& stepper, int steps) {
    using namespace warpwise;
    const double heavy = stepper.layout == Layout::bodies ? 1 : random_real(2, 4);
    const double apart = random_real(1, 2);
    const double turn = 2 * std::acos(-1.0) / steps;
    const double turn_rate = std::sqrt((1 + heavy) / std::pow(apart * apart + softening, 1.5));
    const double dt = 2 * std::sin(turn / 2) / turn_rate;
    const auto circling = [&](double x, double mass) {
        const Vector now{x, 0, 0};
        const Vector a_step_ago{x * std::cos(turn), -x * std::sin(turn), 0};
        return Particle{now, 1 / dt * (now - a_step_ago), mass};
    };
    const System start{circling(apart * heavy / (1 + heavy), 1),
                       circling(-apart / (1 + heavy), heavy)};

    given(text("masses of 1 and ", digits(heavy), ", circling ", digits(apart), " apart, in ",
               steps, " steps"));
    System system = start;
    for (const double side : {-1, 1}) {
        system = stepper.advance(system, static_cast<float>(dt), steps / 2);
        for (const size_t i : {0, 1}) {
            expect_near(
                system[i].position, side * start[i].position, {.absolute = 0.005 * apart},
                text(side < 0 ? "after half a turn" : "after a whole turn", ", body ", i, "'s "));
        }
    }
}

struct Totals {
    Vector momentum;
    double kinetic = 0;
    double potential = 0;
};

/// Kicks and drifts leave the velocities half a step behind the positions, which this makes up.
inline Totals totals_of(const System& system, double dt) {
    Totals totals;
    for (size_t i = 0; i < system.size(); ++i) {
        const Particle& body = system[i];
        const Vector velocity = body.velocity + dt / 2 * pull_on(system, i).acceleration;
        totals.momentum = totals.momentum + body.mass * body.velocity;
        totals.kinetic += body.mass * dot(velocity, velocity) / 2;
        for (size_t j = 0; j < i; ++j) {
            const Vector d = system[j].position - body.position;
            totals.potential -= body.mass * system[j].mass / std::sqrt(dot(d, d) + softening);
        }
    }
    return totals;
}

/// A slow cloud falls together, turning potential energy into kinetic.
inline void expect_conserved(const Stepper& stepper, int n, int steps) {
    using namespace warpwise;
    const auto dt = static_cast<float>(0.012 / std::sqrt(n));
    given(text("a cloud of ", n, " bodies, dt = ", digits(dt), ", ", steps, " steps"));
    const System start = random_system(n, stepper.layout, 0.02F);
    const Totals before = totals_of(start, dt);
    const Totals after = totals_of(stepper.advance(start, dt, steps), dt);

    const double released = before.potential - after.potential;
    expect(released > 0 && after.kinetic > 2 * before.kinetic,
           text("The bodies should fall together and speed up, but the potential energy went from ",
                digits(before.potential, 5), " to ", digits(after.potential, 5),
                ", and the kinetic from ", digits(before.kinetic), " to ", digits(after.kinetic),
                "."));
    const double momentum_of_parts = std::sqrt(2 * n * after.kinetic);
    expect_near(after.momentum, before.momentum, {.absolute = 1e-4 * momentum_of_parts},
                "the total momentum along ");
    expect_close(after.kinetic - before.kinetic, released, {.relative = 0.03},
                 "the kinetic energy gained, which should equal the potential energy lost,");
}
