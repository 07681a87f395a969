#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>
#include <numeric>

#include "prefetch.h"

using namespace warpwise;

namespace {

constexpr int floats_per_page = 4096 / sizeof(float);
constexpr int long_array = 39 * floats_per_page + 1;  // the last element has a page to itself

/// An array in managed memory. If it is given values, the host writes them.
class ManagedArray {
public:
    ManagedArray(const std::string& name, size_t size) : size_(size) {
        cudaMallocManaged(&data_, size_ * sizeof(float));
        finish_gpu_work();
        name_allocation(data_, name, sizeof(float));
    }
    ManagedArray(const std::string& name, const std::vector<float>& values)
        : ManagedArray(name, values.size()) {
        std::copy(values.begin(), values.end(), data_);
    }
    ~ManagedArray() { cudaFree(data_); }
    ManagedArray(const ManagedArray&) = delete;
    ManagedArray& operator=(const ManagedArray&) = delete;

    float* data() const { return data_; }
    std::vector<float> values() const { return {data_, data_ + size_}; }

private:
    size_t size_;
    float* data_ = nullptr;
};

Profile expect_saxpy_tail(int n, int tail, const std::string& card = "") {
    given(text("n = ", n, ", tail = ", tail, card));
    const auto a = static_cast<float>(random_real(1.5, 3.5));
    const std::vector<float> x = random_floats(n, 1, 10);
    const std::vector<float> y = random_floats(n, 1, 10);
    std::vector<double> expected(n);
    for (int i = 0; i < n; ++i) expected[i] = double{a} * x[i] + y[i];

    const ManagedArray managed_x("x", x);
    const ManagedArray managed_y("y", y);
    double sum = 0;
    Profile profile = profile_of([&] {
        sum = saxpy_tail(n, a, managed_x.data(), managed_y.data(), tail);
        expect(cudaPeekAtLastError() != cudaErrorInvalidDevice,
               "A call failed with cudaErrorInvalidDevice, and its error was left behind for the "
               "next check to trip over. Prefetch only if the attribute "
               "cudaDevAttrConcurrentManagedAccess is not 0.");
    });
    const std::vector<float> new_y = managed_y.values();
    expect_all_close(new_y, expected, {.relative = 1e-6}, "y");
    expect_all_close(managed_x.values(), x, {}, "x");
    expect_close(sum, std::accumulate(new_y.end() - tail, new_y.end(), 0.0), {.relative = 1e-10},
                 "the sum");
    expect_done_on_device(profile);
    return profile;
}

void try_longest_arrays() {
    const int n = just_past_whole_blocks(task_limit("n"));
    dry_run([&] {
        given(text("n = ", n, ", tail = 1"));
        const ManagedArray x("x", n);
        const ManagedArray y("y", n);
        const Profile profile = profile_of([&] { saxpy_tail(n, 2, x.data(), y.data(), 1); });
        const double bytes = static_cast<double>(n) * sizeof(float);
        expect_grid_covers(profile, 2 * bytes, bytes);
    });
}

}  // namespace

CORRECTNESS_CHECK("y and the sum are still right", 0) {
    for (const int n : sizes({1, 31, 33, 255, 257, 1025, 20'001}, {(1 << 20) + 3})) {
        expect_saxpy_tail(n, random_int(1, std::min(n, 2000)));
    }
    expect_saxpy_tail(3000, 3000);
    try_longest_arrays();
}

CORRECTNESS_CHECK("it works on a card that cannot prefetch", 0) {
    if (on_gpu()) return expect(true, "");  // a real card is of one kind, and was tried above
    emulate_device({.concurrent_managed_access = false});
    expect_saxpy_tail(3000, random_int(1, 3000),
                      ", on a card that refuses prefetches (ask it for the attribute "
                      "cudaDevAttrConcurrentManagedAccess first: it answers 0)");
}

TECHNIQUE_CHECK("the kernel meets no page faults", 3) {
    const Profile profile = expect_saxpy_tail(long_array, random_int(5'000, 15'000));
    expect_at_most(
        profile.pages_faulted_to_device, 0,
        text(profile.pages_faulted_to_device, " pages reached the device by faults, and ",
             profile.pages_prefetched_to_device, " by prefetches. x and y have ",
             long_array / floats_per_page + 1,
             " each, and none should fault. Prefetch both before the launch, in its stream, and "
             "give "
             "their sizes in bytes."));
    expect_many_blocks(profile);
    expect_earlier_lessons(profile);
}

TECHNIQUE_CHECK("the tail alone comes back and without faults", 3) {
    for (const int tail : {random_int(5'000, 15'000), 1, 2}) {
        const Profile profile = expect_saxpy_tail(long_array, tail);
        const int pages = long_array / floats_per_page - (long_array - tail) / floats_per_page + 1;
        expect(profile.pages_not_awaited == 0,
               "The host reads the tail without waiting for its prefetch. That is asynchronous, so "
               "the host may "
               "reach a page first, and fault. Ask for it before cudaDeviceSynchronize.");
        expect_at_most(profile.pages_faulted_to_host, 0,
                       text("Of the pages that the host read, ", profile.pages_faulted_to_host,
                            " came back by faults, and none should. After the launch, and in its "
                            "stream, prefetch the tail to "
                            "the host: it starts at y + (n - tail), and its size is in bytes."));
        expect(
            profile.pages_prefetched_to_host >= static_cast<uint64_t>(pages),
            text("The tail lies on ", pages, " pages, and ", profile.pages_prefetched_to_host,
                 " were prefetched to the host. Bring them back with a prefetch, and let the host "
                 "add up the tail in y itself."));
        expect_at_most(profile.pages_prefetched_to_host, pages,
                       text(profile.pages_prefetched_to_host,
                            " pages were prefetched to the host, which reads only ", pages,
                            ". Bring back the tail of y, and leave the rest where it is."));
    }
}
