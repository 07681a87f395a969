#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>

#include "constant_filter.h"

using namespace warpwise;

namespace {

constexpr int counted_n = 12'288;
constexpr int counted_radius = 16;
constexpr int counted_weights = 2 * counted_radius + 1;

/// None is near 0, so leaving one out shows.
std::vector<float> random_weights(int radius) {
    std::vector<float> weights = random_floats(2 * radius + 1, 0.1f, 1);
    for (size_t k = 1; k < weights.size(); k += 3) weights[k] = -weights[k];
    return weights;
}

Profile expect_filtered(int n, const std::vector<float>& weights) {
    const int radius = static_cast<int>(weights.size() / 2);
    given(text("n = ", n, ", radius = ", radius));
    const std::vector<float> samples = random_floats(n, -1, 1);
    std::vector<double> expected(n);
    for (int i = 0; i < n; ++i) {
        for (int j = std::max(i - radius, 0); j <= std::min(i + radius, n - 1); ++j) {
            expected[i] += double{weights[j - i + radius]} * samples[j];
        }
    }
    DeviceArray<float> in("in", samples);
    DeviceArray<float> out("out", samples.size());
    Profile profile = profile_of([&] { filter(n, radius, weights.data(), in.data(), out.data()); });
    expect_all_close(out.download(), expected, {.absolute = 1e-4}, "out");
    expect_all_close(in.download(), samples, {}, "in");
    expect_done_on_device(profile);
    return profile;
}

void expect_reached(int n, int radius) {
    dry_run(
        [&] {
            given(text("n = ", n, ", radius = ", radius));
            const std::vector<float> weights = random_weights(radius);
            const DeviceArray<float> in("in", n);
            const DeviceArray<float> out("out", n);
            const Profile profile =
                profile_of([&] { filter(n, radius, weights.data(), in.data(), out.data()); });
            const double bytes = static_cast<double>(n) * sizeof(float);
            expect_grid_covers(profile, bytes, bytes);
        },
        steps_for_two_tiles);
}

Profile profile_of_long_signal() {
    Profile profile = expect_filtered(counted_n, random_weights(counted_radius));
    expect_parallel(profile, 4000);
    return profile;
}

/// A load of a weight is told from a load of a sample by its lanes sharing an address, since no
/// more than 8 different floats fit in a sector.
bool is_one_address(const Counts& counts) {
    return counts.global_loads > 12 * counts.global_load_sectors;
}

double weights_loaded(const Counts& counts) {
    return is_one_address(counts) ? static_cast<double>(counts.global_load_bytes) / sizeof(float)
                                  : 0;
}

double samples_loaded(const Counts& counts) {
    return is_one_address(counts) ? 0
                                  : static_cast<double>(counts.global_load_bytes) / sizeof(float);
}

double for_each_output(const Profile& profile, double (*loaded)(const Counts&)) {
    double floats = 0;
    for (const KernelProfile& kernel : profile.kernels) {
        for (const PlaceCounts& place : kernel.places) floats += loaded(place.counts);
    }
    return floats / counted_n;
}

/// If not, the weights went as a kernel's argument. That is constant memory too, but its reads are
/// not counted.
bool are_weights_sent(const Profile& profile) {
    return profile.bytes_to_device >= counted_weights * sizeof(float) ||
           profile.total().mapped_host_bytes > 0 || profile.pages_faulted_to_device > 0 ||
           profile.pages_prefetched_to_device > 0;
}

/// Each warp needs every weight, and can read no more than four of them at a time.
void expect_warps_read_constants(const Profile& profile) {
    constexpr double fewest_reads = counted_weights / 5.0;
    const KernelProfile& launch = main_launch(profile);
    const double warps = static_cast<double>(launch.busy_threads) / 32;
    const double reads = static_cast<double>(profile.total().constant_load_requests) / warps;
    expect(reads >= fewest_reads,
           text("In the launch at ", launch.place, ", a warp needs ", counted_weights,
                " weights, but reads constant memory ", digits(reads),
                " times. Keep the weights in a __constant__ array, and name that array in the sum: "
                "a copy in shared memory has to be fetched again by every block."));
}

/// An output needs one sample from the tile for each weight. Twice that means the weights are there too.
void expect_no_weights_in_tile(const Profile& profile) {
    const Counts total = profile.total();
    const double from_shared =
        static_cast<double>(total.shared_load_bytes) / sizeof(float) / counted_n;
    const double from_constant = 32 * static_cast<double>(total.constant_load_requests) / counted_n;
    expect(from_shared < 1.9 * counted_weights || from_constant >= counted_weights,
           text("Each output takes ", digits(from_shared), " floats from shared memory, as at ",
                costliest_place(profile, &Counts::shared_load_bytes).place, ", but has only ",
                counted_weights,
                " samples. Let the sum read the weights straight from constant memory."));
}

}  // namespace

CORRECTNESS_CHECK("a signal of any length is filtered", 0) {
    // The weights change from call to call, and their address does not.
    std::vector<float> weights = random_weights(2);
    for (const int n : sizes({4, 1, 31, 33, 255, 256, 257, 1024, 1025, 9001}, {300'007})) {
        std::ranges::copy(random_weights(2), weights.begin());
        expect_filtered(n, weights);
    }
    expect_reached(just_past_whole_blocks(task_limit("n")), 2);
    try_past_capped_grid([](int n) { expect_filtered(n, random_weights(1)); });
    try_many_lengths(task_limit("n"), [](int n) { expect_filtered(n, random_weights(2)); });
}

CORRECTNESS_CHECK("any radius from 0 to 32 works", 0) {
    const int largest = static_cast<int>(task_limit("radius"));
    for (const int radius : {1, 0, 17, largest}) {
        for (const int n : {5, 512, 1030}) expect_filtered(n, random_weights(radius));
    }
    for (int radius = largest - 1; radius > 2; --radius)
        expect_filtered(70, random_weights(radius));
    expect_reached(static_cast<int>(task_limit("n")), largest);
}

TECHNIQUE_CHECK("the threads do not fetch the weights from global memory", 2) {
    const Profile profile = profile_of_long_signal();
    const double loads = for_each_output(profile, weights_loaded);
    expect_at_most(loads, 4,
                   text("At ", costliest_place(profile, weights_loaded).place,
                        ", the lanes of a warp all read one address in global memory. There are ",
                        digits(loads),
                        " such loads for each output. With the weights in a __constant__ array, "
                        "there would be none."));
    if (are_weights_sent(profile)) expect_warps_read_constants(profile);
    expect_no_weights_in_tile(profile);
}

TECHNIQUE_CHECK("each sample is fetched from global memory about once", 3) {
    const Profile profile = profile_of_long_signal();
    const double loads = for_each_output(profile, samples_loaded);
    expect_at_most(loads, 4,
                   text("Each output costs ", digits(loads),
                        " loads of samples from global memory, chiefly at ",
                        costliest_place(profile, samples_loaded).place,
                        ". If each block loaded a tile and its halo once, and worked from shared "
                        "memory, it would cost little more than 1."));
    expect_many_blocks(profile);
    expect_earlier_lessons(profile);
}
