#include <warpwise/cuda.h>
#include <warpwise/sizes.h>

#include "oracle.h"
#include "saxpy_wide.h"
#include "sectors.h"

using namespace warpwise;

namespace {

constexpr int long_array = 40'003;

Profile expect_saxpy(int n) {
    given(text("n = ", n));
    const float a = n % 3 == 0 ? -random_factor() : random_factor();
    std::vector<float> x = random_floats(n, 1, 10);
    for (int i = 1; i < n; i += 3) x[i] = -x[i];
    const std::vector<float> y = random_floats(n, -10, 10);
    const DeviceArray<float> device_x("x", x);
    const DeviceArray<float> device_y("y", y);
    Profile profile = profile_of([&] { saxpy(n, a, device_x.data(), device_y.data()); });
    expect_all_close(device_y.download(), expected_y(a, x, y), saxpy_tolerance, "y");
    expect_all_close(device_x.download(), x, {}, "x");
    expect_done_on_device(profile);
    return profile;
}

void expect_reached(int n) {
    dry_run([&] {
        given(text("n = ", n));
        const DeviceArray<float> x("x", n);
        const DeviceArray<float> y("y", n);
        const Profile profile = profile_of([&] { saxpy(n, 2, x.data(), y.data()); });
        const double bytes = static_cast<double>(n) * sizeof(float);
        expect_grid_covers(profile, 2 * bytes, bytes);
    });
}

/// The loads or the stores of a profile.
struct Direction {
    const char* name;
    uint64_t Counts::*accesses;
    uint64_t Counts::*bytes;
    const char* advice;
};

constexpr Direction loads{
    "load", &Counts::global_loads, &Counts::global_load_bytes,
    "Copy a whole float4 into a local variable, and use the members of that."};
constexpr Direction stores{"store", &Counts::global_stores, &Counts::global_store_bytes,
                           "Build the four results in a local float4, and store it whole."};

/// The mean may be a little under 16 bytes, which leaves room for a whole block of leftovers.
void expect_wide(const Profile& profile, const Direction& direction) {
    const auto width = [&](const Counts& counts) {
        return static_cast<double>(counts.*direction.bytes) /
               static_cast<double>(counts.*direction.accesses);
    };
    const auto [place, counts] = costliest_place(profile, [&](const Counts& there) {
        return width(there) < sizeof(float4) ? there.*direction.accesses : 0;
    });
    const std::string message =
        counts.*direction.accesses == 0
            ? text("No kernel makes a ", direction.name, " of 16 bytes.")
            : text("The ", direction.name, " at ", place, " moves ", digits(width(counts)),
                   " bytes for each thread, where a wide one would move 16.");
    expect_at_least(width(profile.total()), 12, text(message, " ", direction.advice));
}

}  // namespace

CORRECTNESS_CHECK("lengths that are multiples of four are updated", 0) {
    for (const int n : sizes({4, 124, 132, 1024, 1028, 4100}, {1 << 20})) expect_saxpy(n);
    const int most = static_cast<int>(task_limit("n"));
    expect_reached(most);
    expect_reached(just_past_whole_blocks(most) + 3);
}

CORRECTNESS_CHECK("the elements that are left over are updated too", 0) {
    // The last has more float4s than a grid that is sized to the emulator's SMs has threads.
    for (const int n :
         sizes({5, 6, 7, 1, 2, 3, 31, 33, 1023, 1025, 1027, 4098, 140'001}, {(1 << 21) + 3})) {
        expect_saxpy(n);
    }
    expect_reached(static_cast<int>(task_limit("n")) - 1);
    try_past_capped_grid(expect_saxpy);
    try_many_lengths(task_limit("n"), expect_saxpy);
}

TECHNIQUE_CHECK("the work is shared among many threads", 0) {
    expect_spread(expect_saxpy(long_array), 1000);
}

TECHNIQUE_CHECK("x and y are read 16 bytes at a time", 2) {
    expect_wide(expect_saxpy(long_array), loads);
}

TECHNIQUE_CHECK("y is written 16 bytes at a time", 2) {
    expect_wide(expect_saxpy(long_array), stores);
}

TECHNIQUE_CHECK("neighbouring threads take neighbouring float4s", 1) {
    const Profile profile = expect_saxpy(long_array);
    expect_wide(profile, loads);
    expect_within(profile,
                  {.needed_bytes = 3 * sizeof(float) * long_array,
                   .slack = 1.5,
                   .if_scattered = "Each lane's float4 should follow that of the lane before.",
                   .if_too_many = "Read each float4 once, and write each of y's once."});
}
