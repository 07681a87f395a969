#include "nbody_port.h"

// The headers below use what that one declares.
#include "device_checks.h"
#include "layouts.h"

using namespace warpwise;

namespace {

struct DeviceBodies {
    static constexpr Layout layout = Layout::bodies;

    explicit DeviceBodies(const System& system) : bodies("bodies", to_bodies<Body>(system)) {}

    /// With no values, for a dry run.
    explicit DeviceBodies(int n) : bodies("bodies", n) {}

    void step(float dt) const { nbody_step(static_cast<int>(bodies.size()), dt, bodies.data()); }

    System download() const { return from_bodies(bodies.download()); }

    DeviceArray<Body> bodies;
};

const Stepper stepper{DeviceBodies::layout, advance_on_device<DeviceBodies>};

}  // namespace

CORRECTNESS_CHECK("a lone body drifts, and a few attract each other", 2) {
    expect_steps(stepper, {1, 2, 3});
    expect_awkward_step(stepper);
}

CORRECTNESS_CHECK("any number of bodies takes a correct step", 3) {
    expect_fixed_steps(stepper, {33, 256});
    expect_steps_across_blocks<DeviceBodies>();
    expect_fixed_steps(stepper, sizes({31}, {4099, 30'011}));
    try_many_systems(stepper);
    expect_step_reaches<DeviceBodies>(task_limit("n"));
}

CORRECTNESS_CHECK("each step starts from where the last one ended", 1) {
    expect_steps(stepper, sizes({2, 40}, {5000}), 5);
}

CORRECTNESS_CHECK("two bodies stay in a circular orbit for a whole turn", 1) {
    expect_orbit(stepper, on_gpu() ? 400 : 60);
}

CORRECTNESS_CHECK("a collapsing cloud keeps its momentum and its energy", 1) {
    expect_conserved(stepper, at_full_size() ? 300 : 30, at_full_size() ? 200 : 60);
}

TECHNIQUE_CHECK("the work is shared among many blocks of whole warps", 1) {
    expect_card_is_used<DeviceBodies>();
    expect_lessons_kept(profile_step<DeviceBodies>(256));
}
