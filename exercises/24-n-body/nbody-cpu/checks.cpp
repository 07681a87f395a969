#include "nbody_cpu.h"

#include "layouts.h"
#include "physics_checks.h"

namespace {

System advance(const System& start, float dt, int steps) {
    std::vector<Body> bodies = to_bodies<Body>(start);
    const int n = static_cast<int>(bodies.size());
    for (int step = 0; step < steps; ++step) nbody_step(n, dt, bodies.data());
    return from_bodies(bodies);
}

const Stepper stepper{Layout::bodies, advance};

}  // namespace

CORRECTNESS_CHECK("a lone body drifts, and a few attract each other", 2) {
    expect_steps(stepper, {1, 2, 3});
    expect_awkward_step(stepper);
}

CORRECTNESS_CHECK("any number of bodies takes a correct step", 4) {
    expect_fixed_steps(stepper, {33, 256, 257, static_cast<int>(warpwise::task_limit("n")), 31});
}

CORRECTNESS_CHECK("each step starts from where the last one ended", 1) {
    expect_steps(stepper, {2, 40}, 5);
}

CORRECTNESS_CHECK("two bodies stay in a circular orbit for a whole turn", 1) {
    expect_orbit(stepper, 400);
}

CORRECTNESS_CHECK("a collapsing cloud keeps its momentum and its energy", 1) {
    expect_conserved(stepper, 50, 200);
}
