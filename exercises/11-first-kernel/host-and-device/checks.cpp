#include <warpwise/cuda.h>

#include "host_and_device.h"

using namespace warpwise;

namespace {

int expected_bill(const std::vector<int>& grams) {
    int pence = 0;
    for (const int weight : grams) pence += 120 + 45 * (weight / 500 + (weight % 500 != 0));
    return pence;
}

int heaviest() {
    return static_cast<int>(task_limit("grams"));
}

std::vector<int> random_parcels(int count) {
    return random_ints(count, 1, heaviest());
}

void name_input(const std::vector<int>& grams) {
    given(grams.size() <= 5 ? text("grams = ", show(grams)) : text(grams.size(), " parcels"));
}

void expect_one_thread(const Profile& profile) {
    for (const KernelProfile& kernel : profile.kernels) {
        const uint64_t threads = kernel.blocks() * kernel.threads_per_block();
        expect(threads == 1,
               text("The launch at ", kernel.place, " starts ", threads,
                    " threads. One is to work out the whole bill: launch with <<<1, 1>>>."));
    }
}

void expect_bill_on_device(const std::vector<int>& grams) {
    name_input(grams);
    const int count = static_cast<int>(grams.size());
    const DeviceArray<int> device_grams("grams", grams);
    const DeviceArray<int> total("total", 1);
    const Profile profile =
        profile_of([&] { bill_on_device(device_grams.data(), count, total.data()); });
    if (!on_gpu()) {
        expect(!profile.kernels.empty(),
               "No kernel was launched. bill_on_device must launch one that works out the bill.");
        expect(profile.total().global_stores + profile.total().global_atomics > 0,
               text("The kernel launched at ", profile.kernels.front().place,
                    " wrote nothing to device memory. It should store the bill in *total."));
        expect(profile.total().global_load_bytes >= count * sizeof(int),
               "No kernel read all of the weights. Give the kernel grams and count, and let it "
               "work out the whole bill.");
        expect_done_on_device(profile);
        expect_one_thread(profile);
    }
    expect_equal(total.download()[0], expected_bill(grams), "*total");
    expect_all_close(device_grams.download(), grams, {}, "grams");
}

}  // namespace

CORRECTNESS_CHECK("the device prices one parcel", 2) {
    for (const int weight : {200, 1, 500, 501, random_int(1001, 20'000), heaviest()}) {
        expect_bill_on_device({weight});
    }
    given("calls of `postage` from the host and from a kernel, which must share that one function");
    try_postage();
    finish_gpu_work();
}

CORRECTNESS_CHECK("the device prices a sack of parcels", 3) {
    expect_bill_on_device({200, 500, 1001});
    for (const int count : {2, 31, 33, 257, 1025}) expect_bill_on_device(random_parcels(count));
    const int most = static_cast<int>(task_limit("count"));
    expect_bill_on_device(random_parcels(most));
    // Odd prices, whose sum has more digits than a float holds.
    expect_bill_on_device(std::vector<int>(most, heaviest() - 500));
}

CORRECTNESS_CHECK("the host still prices parcels by itself", 0) {
    for (const std::vector<int>& grams : {{200, 500, 1001},
                                          random_parcels(1),
                                          random_parcels(33),
                                          random_parcels(static_cast<int>(task_limit("count")))}) {
        name_input(grams);
        int bill = 0;
        const Profile profile =
            profile_of([&] { bill = bill_on_host(grams.data(), static_cast<int>(grams.size())); });
        expect_equal(bill, expected_bill(grams), "the result of bill_on_host");
        expect(on_gpu() || profile.kernels.empty(),
               "bill_on_host launches a kernel. It should call total_postage, on the host.");
    }
}
