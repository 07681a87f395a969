#include <warpwise/cuda.h>

#include <algorithm>
#include <climits>
#include <cstring>

#include "add_on_device.h"

using namespace warpwise;

namespace {

constexpr int billion = 1'000'000'000;

void expect_one_thread_of_add_kernel(const Profile& profile) {
    for (const KernelProfile& kernel : profile.kernels) {
        expect(kernel.name.find("add_kernel") != std::string::npos,
               text("The launch at ", kernel.place, " is of ", kernel.name,
                    ". Have add_kernel work out the sum."));
        const uint64_t threads = kernel.blocks() * kernel.threads_per_block();
        expect(threads == 1,
               text("The launch at ", kernel.place, " starts ", threads,
                    " threads, and there is only one addition to do. Launch with <<<1, 1>>>."));
    }
}

/// How many of a launch's arguments, taken as ints, have this value.
int times_given(const KernelProfile& kernel, int value) {
    int times = 0;
    for (size_t at = 0; at + sizeof(int) <= kernel.arguments.size(); at += sizeof(int)) {
        if (std::memcmp(&kernel.arguments[at], &value, sizeof(int)) == 0) ++times;
    }
    return times;
}

void expect_both_numbers_given(const Profile& profile, int a, int b) {
    const auto has_both = [&](const KernelProfile& kernel) {
        return times_given(kernel, a) > 0 && times_given(kernel, b) > 0;
    };
    expect(std::ranges::any_of(profile.kernels, has_both),
           text("The sum is right, but the launch at ", profile.kernels.front().place,
                " is not given ", a, " and ", b,
                ". Pass both numbers as they are, and leave the adding to add_kernel."));
}

void expect_memory_borrowed(const Profile& profile) {
    expect(!profile.allocations.empty(),
           "The sum is right, but this call allocates no memory for it. Each call should get room "
           "from cudaMalloc, and free it before it returns.");
    for (const CallProfile& allocation : profile.allocations) {
        expect(allocation.name == "cudaMalloc",
               text("The memory at ", allocation.place, " comes from ", allocation.name,
                    ". Take it from cudaMalloc, and bring the sum back with cudaMemcpy."));
    }
}

void expect_sum(int a, int b) {
    given(text("add_on_device(", a, ", ", b, ")"));
    int sum = 0;
    const Profile profile = profile_of([&] { sum = add_on_device(a, b); });
    const int low_byte = (a + b) & 0xFF;
    expect(sum == a + b || sum == 0 || sum != low_byte,
           text("The result is ", sum, ", which is only the first byte of ", a + b,
                ". cudaMemcpy counts in bytes, and an int takes sizeof(int) of them."));
    expect_equal(sum, a + b);
    if (on_gpu()) return;

    expect(!profile.kernels.empty(),
           "The sum is right, but no kernel was launched. Have add_kernel work it out.");
    expect(profile.total().global_stores + profile.total().global_atomics > 0,
           text("The sum is right, but the kernel launched at ", profile.kernels.front().place,
                " wrote nothing to device memory. It should store the sum through its pointer."));
    expect_one_thread_of_add_kernel(profile);
    expect_both_numbers_given(profile, a, b);
    expect_memory_borrowed(profile);
    expect(profile.bytes_to_host > 0,
           "The sum is right, but nothing was copied back from the device. Fetch the kernel's "
           "answer with cudaMemcpy, and return that.");
}

}  // namespace

CORRECTNESS_CHECK("add_kernel does the addition itself", 1) {
    const int a = random_int(1000, 9999);
    const int b = random_int(-999, -100);
    const int leftover = random_int(10'000, 99'999);
    given(text("add_kernel<<<1, 1>>>(", a, ", ", b, ", sum)"));
    const DeviceArray<int> device_sum("sum", std::vector<int>{leftover});
    try_kernel(a, b, device_sum.data());
    const int sum = device_sum.download()[0];
    expect(sum != leftover, "The kernel stores nothing in *sum. It should leave a + b there.");
    expect(sum != leftover + a + b,
           "The kernel adds to what was in *sum before, which could be anything. Use =, not +=.");
    expect(sum == a + b, text("The kernel stores ", sum, " in *sum, and should store ", a + b,
                              ". It is given both numbers, and must add them itself."));
}

CORRECTNESS_CHECK("a kernel adds small numbers", 2) {
    expect_sum(2, 7);
    expect_sum(random_int(3, 50), random_int(51, 99));
}

CORRECTNESS_CHECK("large and negative sums come back whole", 2) {
    expect_sum(-70'000, 1000);
    expect_sum(random_int(billion / 2, billion), random_int(billion / 2, billion));
    expect_sum(random_int(1, 999), random_int(-billion, -billion / 2));
    expect_sum(billion, 1);  // more digits than a float holds
    expect_sum(5, -5);
    expect_sum(INT_MAX - 1, 1);
    expect_sum(INT_MIN, 0);
    expect_sum(INT_MAX, INT_MIN);
}
