#include <map>

#include "counts.h"
#include "histogram.h"

using namespace warpwise;

namespace {

constexpr int beyond_16_bits = 66'001;

std::vector<unsigned char> random_bytes(int n) {
    std::vector<unsigned char> bytes(n);
    for (unsigned char& byte : bytes) byte = static_cast<unsigned char>(random_int(0, bins - 1));
    return bytes;
}

std::vector<unsigned char> fixed_bytes(int n) {
    const std::vector<int> values = fixed_ints(n, 0, bins - 1);
    return {values.begin(), values.end()};
}

/// Fails unless the counts are right, and returns what it took to make them.
Profile expect_counts(const std::vector<unsigned char>& bytes, const std::string& remark = "",
                      const std::vector<int>& before = std::vector<int>(bins)) {
    const int n = static_cast<int>(bytes.size());
    given(text(n <= 8 ? text("in = ", bytes) : text("n = ", n), remark));
    const DeviceArray<unsigned char> in("in", bytes);
    const DeviceArray<unsigned> counts("counts",
                                       std::vector<unsigned>(before.begin(), before.end()));
    Profile profile = profile_of([&] { histogram(n, in.data(), counts.data()); });

    std::vector<unsigned> expected(bins);
    for (const unsigned char byte : bytes) ++expected[byte];
    expect_all_close(counts.download(), expected, {}, "counts");
    expect(in.download() == bytes, "in has changed. Leave it as it is.");
    expect_no_help_from_host(profile);
    return profile;
}

/// Makes a dry run with n bytes, and has `judge` look at what it counted.
void try_length(int n, const std::function<void(const Profile&)>& judge) {
    dry_run([&] {
        given(text("n = ", n));
        const DeviceArray<unsigned char> in("in", n);
        const DeviceArray<unsigned> counts("counts", bins);
        judge(profile_of([&] { histogram(n, in.data(), counts.data()); }));
    });
}

/// For a dry run, where the input reads as zeros. If one launch did all the counting, and the blocks
/// that were run all finished, then counts[0] holds the bytes that they read.
void expect_no_count_wraps(const Profile& profile, const DeviceArray<unsigned>& counts) {
    constexpr uint64_t wrap = 1 << 16;
    constexpr uint64_t most_reads_of_a_byte = 4;
    const KernelProfile& launch = profile.kernels.back();
    const uint64_t read = launch.counts.global_load_bytes;
    if (launch.is_cut_short || read != profile.total().global_load_bytes) return;
    const std::vector<unsigned> after = counts.download();
    expect(after[1] == 0, text("counts[1] is ", after[1],
                               ". A counter that shares a word with its neighbour carries into it "
                               "when it overflows: give each an unsigned of its own."));
    const uint64_t counted = after[0];
    expect(counted == 0 || most_reads_of_a_byte * counted >= read || (read - counted) % wrap != 0,
           text("A few blocks of the launch at ", launch.place, " read ", read,
                " bytes between them, but add only ", counted,
                " to counts[0]. A counter of 8 or 16 bits soon goes back to 0: use unsigned."));
}

/// A large fixed grid needs too long an input for a real run, before a block's count passes 16 bits.
void expect_wide_counters() {
    constexpr uint64_t block_steps = 1'000'000;
    constexpr uint64_t steps_for_a_megabyte = 12'000'000;
    const auto count_zeros = [](int n, const DeviceArray<unsigned>& counts) {
        given(text("n = ", n, ", and every byte is 0"));
        const DeviceArray<unsigned char> in("in", n);
        return profile_of([&] { histogram(n, in.data(), counts.data()); });
    };
    dry_run(
        [&] {
            const int longest = longest_lengths().front();
            const DeviceArray<unsigned> counts("counts", bins);
            const Profile at_length = count_zeros(longest, counts);
            if (at_length.kernels.empty()) return;
            const uint64_t n = at_length.kernels.back().blocks() * beyond_16_bits;
            if (n > static_cast<uint64_t>(longest)) return;
            const Profile profile = count_zeros(static_cast<int>(n), counts);
            if (profile.kernels.empty()) return;
            expect_no_count_wraps(profile, counts);

            // A counter for each warp takes more, so a block gets through its whole share too.
            const auto count_all = [&] {
                expect_no_count_wraps(count_zeros(longest, counts), counts);
            };
            constexpr uint64_t fewest_blocks = 1024;
            if (at_length.kernels.back().blocks() >= fewest_blocks)
                dry_run(count_all, steps_for_a_megabyte);
        },
        block_steps);
}

/// The most that the task allows for n bytes, with room to clear the counts and to set them.
uint64_t writes_allowed(int n) {
    return n / 4 + 2 * bins;
}

void expect_few_writes(const Profile& profile, uint64_t limit) {
    const Counts total = profile.total();
    expect_at_most(
        global_writes(total), limit,
        text("There are ", global_writes(total),
             " atomic operations or stores in device memory, the most at ",
             costliest_place(profile, global_writes).place, "; the limit is ", limit,
             ". If each block counted all of its bytes in shared memory first, and passed its "
             "copy on just once, it would need only 256."));
}

/// Fails unless the longest input gives each block enough bytes to pay for its copy.
void expect_long_stretches() {
    const int n = longest_lengths().front();
    try_length(n, [&](const Profile& profile) {
        for (const KernelProfile& launch : profile.kernels) {
            expect(launch.blocks() * bins <= writes_allowed(n) + n / 100,
                   text("The launch at ", launch.place, " has ", launch.blocks(),
                        " blocks, each of which counts ", n / launch.blocks(),
                        " bytes. Its 256 atomic operations at the end pay only if it has counted "
                        "a thousand or more. Size the grid to the card's SMs."));
        }
    });
}

/// The compiler merges two mentions of in[i], so it is each line that must read a byte only once.
void expect_one_pass(const Profile& profile, int n) {
    std::map<std::string, uint64_t> bytes_at;
    for (const KernelProfile& kernel : profile.kernels) {
        for (const auto& [place, counts] : kernel.places) {
            bytes_at[place] += counts.global_load_bytes;
        }
    }
    const Counts total = profile.total();
    const uint64_t read_back = total.global_store_bytes;
    const auto& [place, most] = *std::max_element(
        bytes_at.begin(), bytes_at.end(), [](auto& a, auto& b) { return a.second < b.second; });
    expect(most <= n + n / 2 + read_back && total.global_load_bytes <= 4ULL * n + read_back,
           text("Threads read ", total.global_load_bytes, " bytes, ", most, " of them at ", place,
                ". Let one thread read each of the ", n, ", and add 1 to its bin."));
}

}  // namespace

CORRECTNESS_CHECK("every byte is counted once", 3) {
    expect_counts({3, 0, 255, 3, 3, 0});
    for (const int n : sizes({1, 31, 33, 255, 257, 4096, 4097, 40'015}, {5'000'011})) {
        expect_counts(fixed_bytes(n));
    }
    for (const int n : longest_lengths()) {
        try_length(n, [&](const Profile& profile) { expect_grid_covers(profile, n, 0); });
    }
    const int odd = just_past_whole_blocks(task_limit("n"));
    try_length(odd, [&](const Profile& profile) { expect_grid_covers(profile, odd, 0); });
    try_past_capped_grid([](int n) { expect_counts(fixed_bytes(n)); }, most_threads_tried);
    try_quickly(1, [](size_t) {
        const std::vector<int> values = patterned_ints(0, bins - 1);
        expect_counts({values.begin(), values.end()}, ", with runs and repeating patterns");
    });
    try_many_lengths(task_limit("n"), [](int n) { expect_counts(fixed_bytes(n)); });
}

CORRECTNESS_CHECK("the bytes may all be the same", 1) {
    on_a_large_card([] { try_length(longest_lengths().front(), [](const Profile&) {}); });
    const auto expect_same = [](int n, int value) {
        return expect_counts(std::vector<unsigned char>(n, static_cast<unsigned char>(value)),
                             text(", and every byte is ", value));
    };
    // On so small a card, a grid that is sized to it soon gives a counter more than 16 bits hold.
    emulate_device({.multiprocessors = 1, .threads_per_multiprocessor = 1024});
    constexpr uint64_t most_blocks = 8;
    for (const int value : {0, bins - 1}) expect_same(300, value);
    constexpr int value = 173;
    const Profile profile = expect_same(beyond_16_bits, value);
    if (on_gpu()) {
        if (at_full_size()) expect_same(1'000'003, value);
        return;
    }
    const uint64_t blocks = main_launch(profile).blocks();
    if (blocks > 1 && blocks <= most_blocks) {
        expect_same(static_cast<int>(blocks) * beyond_16_bits, value);
    }
    try_quickly(1, [&](size_t) { expect_same(5'000'011, value); });
    expect_wide_counters();
}

CORRECTNESS_CHECK("what counts held before makes no difference", 1) {
    for (const int n : {2500, 100}) {
        expect_counts(random_bytes(n), ", and counts is not 0 at first",
                      random_ints(bins, 20'000'000, 90'000'000));
    }
    emulate_device({.runs_blocks_backwards = true});
    expect_counts(random_bytes(40'015), ", and the last block runs first, as it may on a GPU");
}

TECHNIQUE_CHECK("blocks count their own bytes in private copies", 3) {
    constexpr int n = 1 << 18;
    const Profile profile = expect_counts(fixed_bytes(n));
    expect_several_blocks(profile, 5000);
    expect_one_pass(profile, n);
    expect_earlier_lessons(profile, {.sector_slack = 0});
    try_length(longest_lengths().front(), expect_lessons_at_length);

    const Counts total = profile.total();
    if (global_writes(total) <= writes_allowed(n) || total.shared_atomics == 0) {
        expect_few_writes(profile, writes_allowed(n));
        return;
    }
    // The grid may be too large only for so short an input. Then a copy for each block is nothing
    // beside a gigabyte, provided that a block which has more to count still passes it on once.
    expect_long_stretches();
    constexpr int longer_n = 5 * n;
    const Profile longer = expect_counts(fixed_bytes(longer_n));
    const uint64_t copies = (main_launch(longer).blocks() + 2) * (bins + bins / 8);
    expect_few_writes(longer, std::max(writes_allowed(longer_n), copies));
}
