#include <numeric>

#include "counts.h"
#include "prefix_sum.h"

using namespace warpwise;

namespace {

constexpr int long_array = 40'001;

// How far a block of a dry run may go. The second lets 1,024 threads finish their scan.
constexpr uint64_t usual_steps = 60'000;
constexpr uint64_t steps_for_a_large_tile = 300'000;

/// Fails unless the sums are right, and returns what it took to make them.
Profile expect_scan(const std::vector<int>& values, const std::string& remark = "") {
    const int n = static_cast<int>(values.size());
    given(n <= 8 ? text("in = ", values) : text("n = ", n, remark));
    const DeviceArray<int> in("in", values);
    const DeviceArray<int> out("out", values.size());
    Profile profile = profile_of([&] { prefix_sum(n, in.data(), out.data()); });

    std::vector<int> expected(n);
    std::partial_sum(values.begin(), values.end(), expected.begin());
    const std::vector<int> actual = out.download();
    if (actual != expected) expect_all_close(actual, expected, {}, "out");
    expect(in.download() == values, "in has changed. Leave it as it is.");
    if (n > 1) expect_no_help_from_host(profile);
    expect_independent_blocks(profile);
    return profile;
}

std::vector<int> payments(int n) {
    return fixed_ints(n, -50, 99);
}

/// For a dry run.
Profile profile_dry(int n) {
    given(text("n = ", n));
    const DeviceArray<int> in("in", n);
    const DeviceArray<int> out("out", n);
    return profile_of([&] { prefix_sum(n, in.data(), out.data()); });
}

/// Makes a dry run with n elements, and has `judge` look at what it counted.
void try_length(int n, uint64_t block_steps, const std::function<void(const Profile&)>& judge) {
    dry_run([&] { judge(profile_dry(n)); }, block_steps);
}

/// The launches that were made at the same place as this one.
Profile launches_like(const Profile& profile, const KernelProfile& launch) {
    Profile alike;
    for (const KernelProfile& kernel : profile.kernels) {
        if (kernel.place == launch.place) alike.kernels.push_back(kernel);
    }
    return alike;
}

/// For a dry run. The first pass must read the whole array, and the last must write it. A launch
/// with few blocks, or with few bytes for each, is no such pass.
void expect_passes_cover(const Profile& profile, double bytes) {
    constexpr uint64_t many_blocks = 256;
    constexpr uint64_t warp_bytes = 128;
    constexpr double most_tiles = 0.99;  // the first needs no carry, and the last no total
    if (profile.kernels.empty()) return;
    const KernelProfile& first = profile.kernels.front();
    if (first.blocks() >= many_blocks && first.most_block_load_bytes >= warp_bytes) {
        expect_grid_covers(launches_like(profile, first), most_tiles * bytes, 0);
    }
    const KernelProfile& last = profile.kernels.back();
    if (last.blocks() >= many_blocks && last.most_block_store_bytes >= warp_bytes) {
        expect_grid_covers(launches_like(profile, last), 0, most_tiles * bytes);
    }
}

/// For a dry run. Every tile's total must reach the last tile, so the launches between the first
/// and the last must read them all, or else a single block of the last must.
void expect_totals_read(const Profile& profile) {
    const std::vector<KernelProfile>& launches = profile.kernels;
    if (launches.size() < 2 || profile.total().global_atomics > 0) return;
    uint64_t bytes_read = profile.bytes_on_device;
    for (size_t k = 1; k < launches.size(); ++k) {
        if (launches[k].is_cut_short) return;
        const bool is_last = k + 1 == launches.size();
        bytes_read += launches[k].most_block_load_bytes * (is_last ? 1 : launches[k].blocks());
    }
    const uint64_t tiles = std::min(launches.front().blocks(), launches.back().blocks());
    expect(2 * bytes_read >= tiles * sizeof(int),
           text("The launch at ", launches.front().place, " leaves a total for each of ", tiles,
                " tiles, but those from ", launches[1].place, " on can bring together at most ",
                bytes_read / sizeof(int), " of them. Scan the totals in tiles too, or let a block ",
                "loop over them all."));
}

void expect_length_covered(int n, uint64_t block_steps) {
    try_length(n, block_steps, [&](const Profile& profile) {
        const double bytes = static_cast<double>(n) * sizeof(int);
        expect_grid_covers(profile, bytes, bytes);
        expect_passes_cover(profile, bytes);
        expect_totals_read(profile);
    });
}

/// A million elements take the emulator seconds, so this is no more than the answer's tiles need,
/// going by its profile for n elements.
int length_with_many_tiles(const Profile& profile, uint64_t n) {
    constexpr uint64_t block_threads = 1024;
    constexpr uint64_t most_steps = 300'000'000;
    uint64_t blocks = main_launch(profile).busy_blocks;
    for (const KernelProfile& kernel : profile.kernels) {
        const bool reads_the_array = kernel.counts.global_load_bytes >= n * sizeof(int);
        if (reads_the_array) blocks = std::min(blocks, kernel.busy_blocks);
    }
    // These would take too long, and are left to the technique checks.
    if (blocks < 2 || profile.kernels.size() > 15 || profile.total().global_loads > 24 * n)
        return 0;

    const uint64_t tile = n / blocks;
    const uint64_t affordable = most_steps / (profile.total().lane_steps / n + 1);
    const uint64_t length = (block_threads + 2) * std::min(tile, block_threads);
    return static_cast<int>(std::min(length, affordable)) + 3;
}

void expect_even_steps(const KernelProfile& kernel) {
    const uint64_t usual = kernel.counts.lane_steps / kernel.busy_threads + 1;
    expect_at_most(kernel.most_thread_steps, 12 * usual,
                   text("In the launch at ", kernel.place, ", one thread takes ",
                        kernel.most_thread_steps, " steps, while the average is ", usual,
                        ". The rest of its block is waiting for it. If every thread took part ",
                        "in the scan, each would take about as many as the others."));
}

/// Fails if each thread adds up the tile's earlier values for itself. Walking the warps' totals is
/// too short for that, and walking a thread's own elements reads each too few times.
void expect_shared_sums(const KernelProfile& kernel, uint64_t n) {
    constexpr uint64_t most_reads_each = 12;
    const uint64_t reads = kernel.counts.shared_load_bytes / sizeof(int);
    const uint64_t reads_each = reads / std::max(n, kernel.busy_threads);
    const uint64_t in_a_round = kernel.most_shared_loads_in_round;
    expect(2 * in_a_round < kernel.threads_per_block() || reads_each <= most_reads_each,
           text("In the launch at ", kernel.place, ", one thread reads ", in_a_round,
                " values of shared memory in a row, and there are ", reads_each,
                " reads for each element. The threads are repeating one another's additions. Let ",
                "each build on the sums of the last round, so that its reach doubles."));
}

}  // namespace

CORRECTNESS_CHECK("a short array is scanned", 2) {
    expect_scan({3, 1, -4, 1, 5, 9, -2});
    for (const int n : {1, 2, 31, 32, 33, 127}) expect_scan(random_ints(n, -50, 99));
}

CORRECTNESS_CHECK("the total is carried from block to block", 2) {
    for (const int n : {255, 256, 257, 1026, 4096, 4097, 20'003, 2049}) expect_scan(payments(n));
    try_quickly(1, [](size_t) {
        expect_scan(patterned_ints(-50, 99), ", with runs, and stretches that add up to 0");
    });
    // Three times round for a block that takes 1,024 totals of 1,024 elements at a time.
    try_quickly(
        std::vector{2'103'299}, [](int n) { expect_scan(payments(n)); },
        2 * steps_for_three_levels);
}

CORRECTNESS_CHECK("there may be more tiles than a block has threads", 1) {
    if (on_gpu()) {
        expect_scan(payments(4'200'003));
        return;
    }
    const std::vector<int> lengths = longest_lengths();
    on_a_large_card([&] { expect_length_covered(lengths.front(), usual_steps); });
    expect_length_covered(lengths.front(), steps_for_a_large_tile);
    expect_length_covered(lengths.back(), usual_steps);
    dry_run([&] {
        let_lone_blocks_finish();
        profile_dry(lengths.front());
    });
    expect_one_more_noticed(profile_dry, sizeof(int));
    constexpr int n = 1 << 16;
    const int length = length_with_many_tiles(expect_scan(payments(n)), n);
    if (length > n) expect_scan(payments(length));
    try_many_lengths(
        task_limit("n"), [](int count) { expect_scan(payments(count)); }, steps_for_three_levels);
}

CORRECTNESS_CHECK("large sums are exact", 1) {
    expect_scan(random_ints(2500, 400'000, 800'000));
    expect_scan(random_ints(2500, -800'000, -400'000));
    expect_scan({2'000'000'001, -2'000'000'000, 1'000'000'001});
}

TECHNIQUE_CHECK("many blocks share the array, and their threads share the work", 2) {
    const Profile profile = expect_scan(payments(long_array));
    expect_several_blocks(profile, 5000);
    for (const KernelProfile& kernel : profile.kernels) {
        // A launch of one block has only the totals to scan, so it is held to less.
        if (kernel.busy_blocks < 2) continue;
        expect_even_steps(kernel);
        expect_shared_sums(kernel, long_array);
    }
    expect(profile.kernels.size() > 1,
           text("The launch at ", profile.kernels.front().place, " is the only one, so its blocks ",
                "must wait for one another, or repeat one another's work. Pass the tiles' totals ",
                "on to a new launch."));
    expect_earlier_lessons(profile, {.sector_slack = sector_slack});
    try_length(longest_lengths().front(), usual_steps, expect_lessons_at_length);
}

TECHNIQUE_CHECK("the array is read and written only a few times", 2) {
    const Profile profile = expect_scan(payments(long_array));
    expect_several_blocks(profile, 5000);

    // Ideal sectors, so that a value which a whole warp reads counts once.
    const auto sectors = [](const Counts& counts) { return counts.global_ideal_sectors(); };
    const double trips =
        32.0 * static_cast<double>(sectors(profile.total())) / (long_array * sizeof(int));
    expect_at_most(
        trips, 8,
        text("Device memory is read or written ", digits(trips),
             " times for each element, most of all at ", costliest_place(profile, sectors).place,
             "; the limit is 8. If each block did the rounds for its own tile, with ",
             "shuffles or in shared memory, it would be 3 or 4."));
    expect_at_most(profile.kernels.size(), 10,
                   text("There are ", profile.kernels.size(), " launches; the limit is 10. Do ",
                        "the rounds inside the blocks, and launch again only to pass totals from ",
                        "block to block."));
}
