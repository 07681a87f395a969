#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include "managed_fill.h"

using namespace warpwise;

namespace {

void expect_managed(const int* sequence) {
    expect(sequence != nullptr, "make_sequence returned a null pointer.");
    cudaPointerAttributes attributes{};
    cudaPointerGetAttributes(&attributes, sequence);
    expect(attributes.type == cudaMemoryTypeManaged,
           attributes.type == cudaMemoryTypeDevice
               ? "The array is in device memory, which the host cannot read. Allocate it with "
                 "cudaMallocManaged."
               : "The array is not in managed memory. Allocate it with cudaMallocManaged, and "
                 "leave the freeing to the caller.");
}

std::vector<int> expected_sequence(int n, int first, int step) {
    std::vector<int> expected(n, first);
    for (int i = 1; i < n; ++i) expected[i] = expected[i - 1] + step;
    return expected;
}

Profile expect_sequence(int n, int first, int step) {
    given(text("n = ", n, ", first = ", first, ", step = ", step));
    int* sequence = nullptr;
    std::vector<int> values;
    // Nothing may wait for the device between the call and the reading: that is the answer's job.
    Profile profile = profile_of([&] {
        sequence = make_sequence(n, first, step);
        expect_managed(sequence);
        values = read_on_host(sequence, n);
    });
    expect_all_close(values, expected_sequence(n, first, step), {}, "the sequence");
    cudaFree(sequence);
    finish_gpu_work();
    return profile;
}

Profile expect_sequence(int n) {
    const int first = random_int(100, 9999);
    const int step = random_int(2, 99);
    return expect_sequence(n, first, n % 4 == 1 ? -step : step);
}

void expect_separate_arrays() {
    constexpr int n = 5;
    given("two calls with n = 5, first = 10, step = -3");
    int* one = make_sequence(n, 10, -3);
    expect_managed(one);
    int* other = make_sequence(n, 10, -3);
    finish_gpu_work();
    expect(one != other, "Both calls returned the same array. Allocate a new one in every call.");
    cudaFree(one);
    cudaFree(other);
    finish_gpu_work();
}

void try_long_sequence(int n, uint64_t host_steps) {
    constexpr uint64_t block_steps = 60'000;
    const auto make = [&] {
        given(text("n = ", n, ", first = 0, step = 1"));
        const Profile profile = profile_of([&] { cudaFree(make_sequence(n, 0, 1)); });
        if (profile.kernels.empty()) return;  // that is for the next check to say
        expect_grid_covers(profile, 0, static_cast<double>(n) * sizeof(int));
    };
    dry_run(make, block_steps, host_steps);
}

}  // namespace

CORRECTNESS_CHECK("the host can read the sequence at once", 3) {
    expect_separate_arrays();
    for (const int n : sizes({1, 2, 31, 33, 255, 256, 257, 1025, 70'001}, {(1 << 21) + 3})) {
        expect_sequence(n);
    }
    expect_sequence(33, -7, 0);
    expect_sequence(1001, -2'000'000'000, 3'999'999);
    expect_sequence(3, 2'000'000'000, -2'000'000'000);
    try_long_sequence(static_cast<int>(task_limit("n")), 1'000'000);
    try_past_capped_grid([](int n) { expect_sequence(n); });
    try_long_sequence((1 << 20) + 1, 10'000'000);  // short enough for a loop on the host to end
}

CORRECTNESS_CHECK("many threads of a kernel write the values", 2) {
    const int n = 40'000;
    const Profile profile = expect_sequence(n);
    if (on_gpu()) return;
    const uint64_t written = profile.total().global_store_bytes / sizeof(int);
    expect(written >= n, text("Kernels wrote ", written, " of the ", n,
                              " values. Fill the array in a kernel, so that its pages start out on "
                              "the device."));
    expect_parallel(profile, 2000);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile);
    expect(expect_sequence(n, 7, 0).total().global_store_bytes >= n * sizeof(int),
           "With a step of 0 too, a kernel must write the values.");
}
