#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>

#include "oracle.h"
#include "vector_add_tuned.h"

using namespace warpwise;

namespace {

struct Problem {
    Problem(Launch launch, int n) : launch(launch), n(n) {
        given(text("n = ", n, ", launch = ", launch));
    }

    void solve() const { vector_add(launch, n, device_a.data(), device_b.data(), sum.data()); }

    Launch launch;
    int n;
    std::vector<float> a = random_floats(n, -10, 10);
    std::vector<float> b = random_floats(n, -10, 10);
    DeviceArray<float> device_a{"a", a};
    DeviceArray<float> device_b{"b", b};
    DeviceArray<float> sum{"sum", a.size()};
};

void expect_sums(Launch launch, const std::vector<int>& counts) {
    for (const int n : counts) {
        const Problem problem(launch, n);
        problem.solve();
        expect_all_close(problem.sum.download(), expected_sum(problem.a, problem.b), sum_tolerance,
                         "sum");
        expect_all_close(problem.device_a.download(), problem.a, {}, "a");
        expect_all_close(problem.device_b.download(), problem.b, {}, "b");
    }
}

void expect_longest_covered(Launch launch) {
    dry_run([&] {
        const int n = static_cast<int>(task_limit("n"));
        given(text("n = ", n, ", launch = ", launch));
        const DeviceArray<float> a("a", n);
        const DeviceArray<float> b("b", n);
        const DeviceArray<float> sum("sum", n);
        const double bytes = static_cast<double>(sizeof(float)) * n;
        expect_grid_covers(
            profile_of([&] { vector_add(launch, n, a.data(), b.data(), sum.data()); }), 2 * bytes,
            bytes);
    });
}

Launch valid_choice() {
    const Launch launch = choose_launch();
    finish_gpu_work();
    expect(launch.blocks >= 1 && launch.threads_per_block >= 1 && launch.threads_per_block <= 1024,
           text("choose_launch gives ", launch,
                ". A launch needs at least one block, of 1 to 1,024 threads."));
    return launch;
}

/// Profiles a vector_add, and fails unless it used `launch`.
Profile expect_launch_obeyed(Launch launch, int n) {
    const Problem problem(launch, n);
    Profile profile = profile_of([&] { problem.solve(); });
    expect_done_on_device(profile);
    expect_no_mapped_memory(profile);
    const KernelProfile& chief = main_launch(profile);
    const Launch used{static_cast<int>(chief.blocks()),
                      static_cast<int>(chief.threads_per_block())};
    expect(used.blocks == launch.blocks && used.threads_per_block == launch.threads_per_block,
           text("The launch at ", chief.place, " is ", used, ", but vector_add was given ", launch,
                ". Launch with launch.blocks and launch.threads_per_block."));
    return profile;
}

/// Profiles a long vector_add, and fails unless the threads of `launch` shared the work.
Profile expect_shared_work(Launch launch) {
    constexpr int n = 20'000;
    Profile profile = expect_launch_obeyed(launch, n);
    const double writes =
        static_cast<double>(main_launch(profile).counts.global_store_bytes) / sizeof(float) / n;
    expect_at_most(writes, 2,
                   text("Each sum is written about ", digits(writes, 2),
                        " times, so threads are repeating one another's work. Each should start "
                        "at its own global index, and step by the number of threads in the whole "
                        "grid."));
    const int fair_accesses = 3 * (n / (launch.blocks * launch.threads_per_block) + 1);
    expect_parallel(profile, 2 * fair_accesses);
    return profile;
}

void expect_whole_warps(Launch launch) {
    const int in_last_warp = launch.threads_per_block % 32;
    expect(in_last_warp == 0,
           text("choose_launch gives ", launch, ", so the last warp of each block uses ",
                in_last_warp, " of its 32 lanes. Make the block's size a multiple of 32."));
}

/// `sms` is prime, so that a fixed grid is not a multiple of it by luck. Each check has one card,
/// chosen before the student's code runs, so answers may be remembered.
void expect_fit(int sms, int threads_per_sm) {
    emulate_device({.multiprocessors = sms, .threads_per_multiprocessor = threads_per_sm});
    given(text("a card with ", sms, " SMs of ", threads_per_sm, " threads each"));
    const Launch launch = valid_choice();
    expect(launch.blocks % sms == 0,
           text("choose_launch gives ", launch, ", which cannot be dealt evenly to ", sms,
                " SMs. Ask the card how many it has, and launch a multiple of that."));
    const int blocks_per_sm = launch.blocks / sms;
    const int quarter = threads_per_sm / 4;
    const double threads = static_cast<double>(blocks_per_sm) * launch.threads_per_block;
    expect_at_least(
        threads, quarter,
        text("With ", launch, ", an SM gets ", threads, " of the ", threads_per_sm,
             " threads that it can hold: too few to hide the wait for memory. It needs at least ",
             quarter, ", so give each SM more blocks."));
    expect(launch.threads_per_block >= 64,
           text("With ", launch,
                ", an SM reaches its limit on blocks long before it is full of "
                "warps. Give a block at least 64 threads."));
    expect_whole_warps(launch);
}

}  // namespace

CORRECTNESS_CHECK("the sums are right with any launch", 0) {
    for (const Launch launch : {Launch{1, 1}, {1, 32}, {1, 256}, {3, 50}, {2, 1024}}) {
        expect_sums(launch, {1, 31, 33, 255, 257, 2051});
    }
    expect_longest_covered({3, 50});
    expect_longest_covered({static_cast<int>(task_limit("blocks")), 1024});
}

CORRECTNESS_CHECK("the sums are right with the launch that you choose", 0) {
    // Any grid is allowed, but the emulator would run out of time on many millions of threads.
    constexpr int most_emulated_threads = 1 << 19;
    const Launch chosen = valid_choice();
    Launch launch = chosen;
    if (!on_gpu()) {
        launch.blocks = std::min(launch.blocks, most_emulated_threads / launch.threads_per_block);
    }
    expect_sums(launch, sizes({1, 40'001}, {(1 << 19) + 3}));
    expect_longest_covered(chosen);
    try_many_lengths(task_limit("n"), [](int n) { expect_sums({7, 96}, {n}); });
}

TECHNIQUE_CHECK("the work is shared among the threads of the given launch", 2) {
    expect_shared_work({1, 32});
    expect_shared_work({random_int(3, 9), 96});
    expect_shared_work({70'000, 1});      // more blocks than 16 bits can count
    expect_launch_obeyed({3, 50}, 1000);  // blocks that are not whole warps
    expect_launch_obeyed({8, 128}, 100);  // more threads than elements
}

TECHNIQUE_CHECK("neighbouring threads take neighbouring elements", 1) {
    const Counts counts = expect_shared_work({4, 128}).total();
    const double spread = static_cast<double>(counts.global_sectors()) /
                          static_cast<double>(counts.global_ideal_sectors());
    expect_at_most(spread, 1.5,
                   text("The lanes of a warp use elements that lie far apart, so the memory moves ",
                        digits(spread, 2),
                        " times the bytes that they need. Give thread 0 element 0, thread 1 "
                        "element 1, and so on, and then step by the size of the grid."));
}

TECHNIQUE_CHECK("the chosen blocks are whole warps", 1) {
    expect_whole_warps(valid_choice());
}

TECHNIQUE_CHECK("the chosen grid fits a small card", 1) {
    expect_fit(random_choice<int>({7, 13, 17, 19}), 1536);
}

TECHNIQUE_CHECK("the chosen grid fits a large card", 1) {
    expect_fit(random_choice<int>({101, 103, 107, 109, 113}), 2048);
}
