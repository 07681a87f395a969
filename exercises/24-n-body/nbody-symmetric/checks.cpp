#include "nbody_symmetric.h"

// The header below uses what that one declares.
#include "device_system.h"

using namespace warpwise;

namespace {

constexpr int counted_bodies = 1024;
constexpr double pairs = counted_bodies * (counted_bodies - 1) / 2.0;

/// However a pair's distance is worked out, it takes a root or a power.
void expect_each_pair_once(const Profile& profile) {
    const double roots = static_cast<double>(profile.total().square_roots) / pairs;
    expect_at_least(roots, 0.9,
                    text("Your kernels take ", digits(roots),
                         " square roots for each pair of bodies, "
                         "so the pairs cannot be counted. Call rsqrtf once for each."));
    expect_at_most(roots, 1.6,
                   text("Your kernels take ", digits(roots),
                        " square roots for each pair of bodies; "
                        "the limit is 1.6. If one rsqrtf served both bodies of a pair, and half of "
                        "the table were skipped, it would be a little over 1."));
}

}  // namespace

CORRECTNESS_CHECK("a lone body drifts, and a few attract each other", 2) {
    expect_steps(stepper, {1, 2});
    expect_awkward_step(stepper);
}

CORRECTNESS_CHECK("any number of bodies takes a correct step", 4) {
    expect_fixed_steps(stepper, {33, 256, 257});
    const Profile profile = profile_step<DeviceSystem>(1025);
    expect_fixed_steps(stepper, sizes({31}, {4096, 4099, 30'011}));
    try_many_systems(stepper);
    expect_step_reaches<DeviceSystem>(task_limit("n"), steps_to_finish_block(profile));
}

CORRECTNESS_CHECK("each step starts from where the last one ended", 1) {
    expect_steps(stepper, sizes({40}, {5000}), 2);
    emulate_device({.runs_blocks_backwards = true});
    expect_fixed_steps(stepper, {300});
}

CORRECTNESS_CHECK("two bodies stay in a circular orbit for a whole turn", 1) {
    expect_orbit(stepper, on_gpu() ? 400 : 4);
}

CORRECTNESS_CHECK("a collapsing cloud keeps its momentum and its energy", 1) {
    expect_conserved(stepper, at_full_size() ? 300 : 30, at_full_size() ? 200 : 6);
}

TECHNIQUE_CHECK("each pair's distance is worked out once", 3) {
    expect_card_is_used<DeviceSystem>();
    const Profile profile = profile_step<DeviceSystem>(counted_bodies);
    expect_each_pair_once(profile);
    // Room for a thread to take several bodies, and to read each source a member at a time.
    expect_parallel(profile, 64 * counted_bodies);
    expect_lessons_kept(profile);
}

TECHNIQUE_CHECK("a source's pulls are added up before they go to memory", 3) {
    const Profile profile = profile_step<DeviceSystem>(counted_bodies);
    expect_each_pair_once(profile);
    const auto writes = [](const Counts& counts) {
        return static_cast<double>(counts.global_atomics + counts.shared_atomics +
                                   counts.global_stores);
    };
    const double each = writes(profile.total()) / pairs;
    expect_at_most(each, 1,
                   text("Your kernels make ", digits(each),
                        " atomic additions or global stores for "
                        "each pair of bodies, with the most at ",
                        costliest_place(profile, writes).place,
                        "; the limit is 1. If a source's sum went round the warp first, it would "
                        "be under 0.3."));
}
