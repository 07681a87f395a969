#pragma once

// What every rung on the GPU must get right. Include the rung's own header first.
// A `Device` holds a System in device memory, as DeviceSystem does.

#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include "physics_checks.h"

constexpr float any_dt = 0.01F;
constexpr uint64_t usual_block_steps = 60'000;

/// Fails if the kernels do too little to have met every pair, however their loops are unrolled.
inline void expect_pulls_on_device(const warpwise::Profile& profile, double n) {
    using namespace warpwise;
    expect_done_on_device(profile);
    if (!has_counts()) return;
    constexpr double most_interactions_in_a_step = 32;
    const Counts total = profile.total();
    const auto work = static_cast<double>(total.lane_steps + total.square_roots);
    expect(work * most_interactions_in_a_step >= n * n,
           text("Your kernels do too little to have worked out ", std::llround(n * n),
                " pulls. The kick belongs on the GPU, as well as the drift."));
}

template <class Device>
System advance_on_device(const System& start, float dt, int steps) {
    const Device device(start);
    const warpwise::Profile profile = warpwise::profile_of([&] {
        for (int step = 0; step < steps; ++step) device.step(dt);
    });
    expect_pulls_on_device(profile, static_cast<double>(start.size()));
    return device.download();
}

/// Checks one step of `n` bodies, and returns what the emulator counted in it.
template <class Device>
warpwise::Profile profile_step(int n) {
    warpwise::given(warpwise::text("n = ", n, ", dt = ", any_dt));
    const System before = with_massless_body(fixed_system(n, Device::layout), Device::layout);
    const Device device(before);
    warpwise::Profile profile = warpwise::profile_of([&] { device.step(any_dt); });
    expect_pulls_on_device(profile, n);
    expect_stepped(before, device.download(), Device::layout, any_dt);
    return profile;
}

/// Gives `judge` the profile of a step that is too large to finish, of which a few blocks are run.
template <class Device>
void dry_step(int n, const std::function<void(const warpwise::Profile&)>& judge,
              uint64_t block_steps = usual_block_steps) {
    warpwise::dry_run(
        [&] {
            warpwise::given(warpwise::text("n = ", n));
            const Device device(n);
            judge(warpwise::profile_of([&] { device.step(any_dt); }));
        },
        block_steps);
}

/// Checks steps of several blocks and several tiles. Only an answer whose blocks or tiles are large
/// is given the larger system, which takes the emulator three times as long.
template <class Device>
void expect_steps_across_blocks() {
    constexpr int smaller = 513;
    constexpr int larger = 1025;
    constexpr size_t small_tile_bytes = 256 * sizeof(float4);
    const auto is_large = [](const warpwise::KernelProfile& kernel) {
        return kernel.grid[0] < 2 || kernel.shared_bytes > small_tile_bytes;
    };
    const warpwise::Profile profile = profile_step<Device>(smaller);
    if (warpwise::on_gpu() || std::any_of(profile.kernels.begin(), profile.kernels.end(), is_large))
        profile_step<Device>(larger);
}

/// Quick runs of each number of groups, whole and ragged, for groups of up to 512 bodies.
inline void try_many_systems(const Stepper& stepper) {
    const std::vector<int> counts{3,   32,  64,  65,  96,  127,  128,  129,  200,
                                  384, 385, 512, 640, 768, 1024, 1281, 1536, 2049};
    warpwise::try_quickly(counts, [&](int n) { expect_fixed_steps(stepper, {n}); });
}

/// In a dry run whose blocks were all short: fails if there are too few of them to meet every pair.
inline void expect_grid_meets_pairs(const warpwise::Profile& profile, double n) {
    using namespace warpwise;
    double most_roots = 0;
    for (const KernelProfile& kernel : profile.kernels) {
        most_roots += static_cast<double>(kernel.most_block_roots * kernel.blocks());
    }
    if (most_roots == 0) return;

    const auto fewer_roots = [](const KernelProfile& a, const KernelProfile& b) {
        return a.counts.square_roots < b.counts.square_roots;
    };
    const KernelProfile& kick =
        *std::max_element(profile.kernels.begin(), profile.kernels.end(), fewer_roots);
    expect(most_roots >= n * (n - 1) / 2,
           text("The launch at ", kick.place, " has ", kick.blocks(),
                " blocks, and they stop too soon to meet every pair of bodies. When there are more "
                "tiles than slices, a block needs a loop that goes on to its next tile."));
}

/// Steps enough for a block of a dry run to do what one did in this real run. A block that lacks a
/// loop over the tiles does no more at any size, so it finishes, and its pairs can be counted.
inline uint64_t steps_to_finish_block(const warpwise::Profile& profile) {
    constexpr uint64_t most_affordable = 4'000'000;
    uint64_t steps = usual_block_steps;
    for (const warpwise::KernelProfile& kernel : profile.kernels) {
        steps = std::max(steps, kernel.most_thread_steps * kernel.threads_per_block());
    }
    return std::min(steps + steps / 8, most_affordable);
}

/// In a dry run: if the grid of a long launch has stopped growing with n, its threads must go on to further bodies.
template <class Device>
void expect_capped_grid_loops(int n, const warpwise::KernelProfile& launch) {
    using namespace warpwise;
    const auto step_of = [](int bodies) {
        given(text("n = ", bodies));
        const Device device(bodies);
        device.step(any_dt);
    };
    for (const KernelProfile& smaller : profile_of([&] { step_of(n / 3 * 2); }).kernels) {
        if (smaller.name == launch.name && smaller.blocks() < launch.blocks()) return;
    }

    constexpr uint64_t more_bodies_than_a_thread_holds = 9;
    constexpr uint64_t thread_steps = 6'000'000;
    const uint64_t threads = launch.blocks() * launch.threads_per_block();
    const auto bodies =
        static_cast<int>(std::min<uint64_t>(n, more_bodies_than_a_thread_holds * threads));
    expect_threads_cover([&] { step_of(bodies); }, launch.name,
                         static_cast<double>(bodies) * sizeof(float3), thread_steps);
}

/// Tries the largest system that the task allows.
template <class Device>
void expect_step_reaches(long long most_bodies, uint64_t block_steps = usual_block_steps) {
    using namespace warpwise;
    const auto n = static_cast<double>(most_bodies);
    const auto judge = [&](const Profile& whole) {
        // A long kick cannot be measured, but the drift that is left must still move every body.
        Profile profile = whole;
        const size_t long_launches = std::erase_if(
            profile.kernels, [](const KernelProfile& kernel) { return kernel.is_cut_short; });
        if (long_launches > 1 || profile.kernels.empty()) return;
        const double bytes = n * sizeof(float3);
        expect_grid_covers(profile, bytes, bytes);
        if (long_launches == 0) return expect_grid_meets_pairs(profile, n);
        expect_capped_grid_loops<Device>(
            static_cast<int>(most_bodies),
            *std::ranges::find_if(whole.kernels, &KernelProfile::is_cut_short));
    };
    dry_step<Device>(static_cast<int>(most_bodies), judge, block_steps);
}

/// Fails if the kick of a large system leaves most of a large card idle. Call it before any other
/// step, since an answer may ask for the number of SMs only once.
template <class Device>
void expect_card_is_used() {
    using namespace warpwise;
    constexpr int n = 65'536;
    constexpr uint64_t fewest_blocks = 16;
    dry_run([&] {
        emulate_device({.multiprocessors = 100});
        given(text("n = ", n));
        const Device device(n);
        const Profile profile = profile_of([&] { device.step(any_dt); });
        const auto kick =
            std::find_if(profile.kernels.begin(), profile.kernels.end(),
                         [](const KernelProfile& kernel) { return kernel.is_cut_short; });
        if (kick == profile.kernels.end()) return;
        expect(kick->blocks() >= fewest_blocks,
               text("The launch at ", kick->place, " can use only ", kick->blocks(),
                    " of the card's 100 SMs, since a block runs on one. Let the number of blocks "
                    "grow with n."));
    });
}

/// Coalescing is left out: sound answers read a body a member at a time, and lose little by it.
inline void expect_lessons_kept(const warpwise::Profile& profile) {
    warpwise::expect_earlier_lessons(profile, {.sector_slack = 0});
}
