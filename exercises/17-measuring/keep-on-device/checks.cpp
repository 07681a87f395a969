#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>
#include <map>

#include "keep_on_device.h"
#include "oracle.h"

using namespace warpwise;

namespace {

constexpr int long_river = 2000;
constexpr int many_steps = 24;

Profile expect_followed(int cells, int steps, int gauge) {
    given(text(cells, cells == 1 ? " cell" : " cells", ", steps = ", steps, ", gauge = ", gauge));
    std::vector<float> river = random_river(cells);
    const Outcome expected = expected_outcome(river, steps, gauge);
    std::vector<float> readings;
    Profile profile = profile_of([&] { readings = follow_dye(river, steps, gauge); });
    expect_equal(river.size(), expected.river.size(), "the number of cells");
    expect_equal(readings.size(), expected.readings.size(), "the number of readings");
    expect_all_close(river, expected.river, dye_tolerance, "river");
    expect_all_close(readings, expected.readings, dye_tolerance, "readings");
    return profile;
}

/// Dye spreads from one cell into clean water. Nothing cancels, so the faintest trace has all its digits.
void expect_faint_traces(float dye, int steps) {
    constexpr int cells = 300;
    constexpr int source = 250;
    constexpr int gauge = source + 12;
    given(text(cells, " cells, all clean but for ", dye, " in cell ", source, ", steps = ", steps,
               ", gauge = ", gauge));
    std::vector<float> river(cells);
    river[source] = dye;
    const Outcome expected = expected_outcome(river, steps, gauge);
    const std::vector<float> readings = follow_dye(river, steps, gauge);
    finish_gpu_work();
    constexpr Tolerance tolerance{.relative = 1e-4};
    expect_all_close(river, expected.river, tolerance, "river");
    expect_all_close(readings, expected.readings, tolerance, "readings");
}

Profile long_run() {
    return expect_followed(long_river, many_steps, random_int(0, long_river - 1));
}

/// For a dry run. The gauge is in the last cell.
Profile profile_dry(int cells, int steps) {
    given(text(cells, " cells, steps = ", steps, ", gauge = ", cells - 1));
    std::vector<float> river(cells);
    std::vector<float> readings;
    Profile profile = profile_of([&] { readings = follow_dye(river, steps, cells - 1); });
    expect_equal(readings.size(), static_cast<size_t>(steps), "the number of readings");
    return profile;
}

enum class Way : uint8_t { to_device, to_host };

/// The bytes that each copy, and each access of a kernel to the host's memory, takes across.
std::map<std::string, uint64_t> crossings(const Profile& profile, Way way) {
    std::map<std::string, uint64_t> bytes;
    const char* kind = way == Way::to_host ? "copy-to-host" : "copy-to-device";
    for (const OperationProfile& copy : profile.operations) {
        if (copy.kind == kind) bytes["The copy at " + copy.place] += copy.bytes;
    }
    for (const KernelProfile& kernel : profile.kernels) {
        for (const auto& [place, counts] : kernel.places) {
            const bool writes = counts.global_store_requests > 0;
            if (counts.mapped_host_bytes == 0 || writes != (way == Way::to_host)) continue;
            bytes["A kernel's use of host memory at " + place] += counts.mapped_host_bytes;
        }
    }
    return bytes;
}

/// A look at one cell moves a whole managed page, so one page in each step is a small copy.
uint64_t managed_bytes(const Profile& profile, Way way) {
    constexpr uint64_t page_bytes = 4096;
    const uint64_t pages =
        way == Way::to_host ? profile.pages_faulted_to_host + profile.pages_prefetched_to_host
                            : profile.pages_faulted_to_device + profile.pages_prefetched_to_device;
    return (pages - std::min<uint64_t>(pages, many_steps)) * page_bytes;
}

void expect_few_crossings(Way way, const std::string& advice) {
    constexpr double river_bytes = long_river * sizeof(float);
    const Profile profile = long_run();
    uint64_t bytes = managed_bytes(profile, way);
    uint64_t most = bytes;
    std::string worst = "The paging of managed memory";
    for (const auto& [mover, moved] : crossings(profile, way)) {
        bytes += moved;
        if (moved <= most) continue;
        most = moved;
        worst = mover;
    }
    const double rivers = static_cast<double>(bytes) / river_bytes;
    expect_at_most(
        rivers, 3,
        text(bytes, " bytes cross, which is ", digits(rivers), " times the river; the limit is 3. ",
             worst, " moves ", most, " of them. ", advice));
}

}  // namespace

CORRECTNESS_CHECK("the river and the readings are right after any number of steps", 0) {
    for (const int steps : {1, 2, 3, 10, 101}) expect_followed(40, steps, random_int(20, 38));
    for (const float dye : {1.0f, 1e20f}) expect_faint_traces(dye, 30);
    // The dye must still be passing the gauge at the end.
    try_quickly(many_lengths(130), [](int steps) { expect_followed(100, steps, 60); });
    try_quickly(std::vector{256, 257, 512, 1000, 1024, 1025, static_cast<int>(task_limit("steps"))},
                [](int steps) { expect_followed(700, steps, 690); });
    dry_run([] { profile_dry(40, static_cast<int>(task_limit("steps"))); });
}

CORRECTNESS_CHECK("they are right for any length of river, wherever the gauge is", 0) {
    for (const int cells : {1, 2, 31, 33, 255, 257, 1025}) {
        expect_followed(cells, 2, 0);
        expect_followed(cells, 3, cells - 1);
    }
    // This is larger than any grid that is sized to the emulator's SMs.
    for (const int cells : sizes({40'001}, {(1 << 20) + 3})) {
        expect_followed(cells, 2, random_int(cells / 2, cells - 1));
    }
    const int most = static_cast<int>(task_limit("cells"));
    for (const int cells : {just_past_whole_blocks(most), most}) {
        const double bytes = static_cast<double>(sizeof(float)) * cells;
        dry_run([&] { expect_grid_covers(profile_dry(cells, 1), bytes, bytes); });
    }
    try_past_capped_grid([](int cells) { expect_followed(cells, 1, cells - 1); });
    try_many_lengths(most, [](int cells) { expect_followed(cells, 2, cells * 2 / 3); });
}

CORRECTNESS_CHECK("the steps are done on the GPU", 0) {
    const Profile profile = long_run();
    if (on_gpu()) return;
    const Counts counts = profile.total();
    // Far less than the kernels must do, even if one launch takes several steps.
    expect(counts.global_store_bytes >= long_river * sizeof(float) &&
               counts.lane_steps >= long_river * many_steps / 4,
           "Your kernels do too little to have moved the dye. Keep the steps on the GPU, and take "
           "away only the copies between them.");
    expect_earlier_lessons(profile, {.bank_ways = 0});
    dry_run([] { expect_many_blocks(profile_dry(1'000'000, 2)); });
}

TECHNIQUE_CHECK("the river is not sent to the device for every step", 3) {
    expect_few_crossings(
        Way::to_device, "The input of each step is on the device already: the last step wrote it.");
}

TECHNIQUE_CHECK("the river is not brought to the host for every step", 3) {
    expect_few_crossings(Way::to_host,
                         "Until the end, the host needs only one cell from each step.");
}
