#include "nbody_tiled.h"

// The header below uses what that one declares.
#include "device_system.h"

using namespace warpwise;

namespace {

void expect_small_tiles(const Profile& profile) {
    constexpr size_t most_bytes = 1024 * sizeof(float4);
    for (const KernelProfile& kernel : profile.kernels) {
        expect(kernel.shared_bytes <= most_bytes,
               text("In the launch at ", kernel.place, ", a block uses ", kernel.shared_bytes,
                    " bytes of shared memory; the limit is ", most_bytes,
                    ", which holds 1,024 sources. Keep a small tile of a fixed size, and fill it "
                    "again and again."));
    }
}

}  // namespace

CORRECTNESS_CHECK("a lone body drifts, and a few attract each other", 2) {
    expect_steps(stepper, {1, 2});
    expect_awkward_step(stepper);
}

CORRECTNESS_CHECK("any number of bodies takes a correct step", 4) {
    expect_fixed_steps(stepper, {33, 256});
    expect_steps_across_blocks<DeviceSystem>();
    expect_fixed_steps(stepper, sizes({31}, {4096, 4099, 30'011}));
    try_many_systems(stepper);
    expect_step_reaches<DeviceSystem>(task_limit("n"));
}

CORRECTNESS_CHECK("each step starts from where the last one ended", 1) {
    expect_steps(stepper, sizes({40}, {5000}), 2);
}

CORRECTNESS_CHECK("two bodies stay in a circular orbit for a whole turn", 1) {
    expect_orbit(stepper, on_gpu() ? 400 : 4);
}

CORRECTNESS_CHECK("a collapsing cloud keeps its momentum and its energy", 1) {
    expect_conserved(stepper, at_full_size() ? 300 : 30, at_full_size() ? 200 : 6);
}

TECHNIQUE_CHECK("threads share each source that they load", 4) {
    expect_card_is_used<DeviceSystem>();
    constexpr int n = 512;
    const Profile profile = profile_step<DeviceSystem>(n);
    const double bytes = static_cast<double>(profile.total().global_load_bytes) / n / n;
    expect_at_most(bytes, 1,
                   text("The step loads ", digits(bytes),
                        " bytes from global memory for each "
                        "interaction, with the most at ",
                        costliest_place(profile, &Counts::global_load_bytes).place,
                        "; the limit is 1. If 256 threads shared a tile of sources, each loading "
                        "one, it would be about 0.06."));
    // Room for a thread to take several bodies, and to read each source a member at a time.
    expect_parallel(profile, 64 * n);
    expect_lessons_kept(profile);

    // A system that would just fit in shared memory, and one that would not.
    for (const int larger : {2048, 65'536}) dry_step<DeviceSystem>(larger, expect_small_tiles);
}
