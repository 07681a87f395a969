// The emulator against what a real GPU did with the same programs. recorded/record.sh makes the records.

#include <cmath>
#include <map>

#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

const fs::path folder = source_root / "grader/tests/recorded";

void expect_same_lines(const std::string& emulated, const std::string& record) {
    const std::string real = read_file(folder / record);
    const std::vector<std::string_view> ours = lines_of(emulated);
    const std::vector<std::string_view> theirs = lines_of(real);
    REQUIRE(!theirs.empty());
    REQUIRE_MESSAGE(ours.size() == theirs.size(), emulated);
    for (size_t i = 0; i < ours.size(); ++i) CHECK(ours[i] == theirs[i]);
}

std::string printed_by(const std::vector<std::string>& arguments) {
    const RunResult run = run_files(arguments, folder, with_nvcc());
    CHECK_MESSAGE(run.outcome.code == 0, run.outcome.output);
    CHECK(run.report["engine"] == "ptx");
    return run.outcome.output;
}

/// `differences` has what the emulator counts where the record has something else.
void expect_counts(const RunResult& run, const std::map<std::string, int>& differences) {
    REQUIRE_MESSAGE(run.outcome.code == 0, run.outcome.output);
    const std::string table = read_file(folder / "counts.csv");
    const std::vector<std::string_view> rows = lines_of(table);
    const std::vector<std::string_view> columns = split(rows.at(1), ',');
    const Json& kernels = run.report["kernels"];
    REQUIRE(kernels.size() == rows.size() - 2);
    for (size_t k = 0; k < kernels.size(); ++k) {
        const std::vector<std::string_view> cells = split(rows[k + 2], ',');
        REQUIRE(kernels[k]["name"] == std::string(cells.at(0)));
        for (size_t c = 1; c < columns.size(); ++c) {
            const std::string name = std::string(cells[0]) + " " + std::string(columns[c]);
            const int expected = differences.contains(name) ? differences.at(name) : to_int(cells.at(c)).value();
            CHECK_MESSAGE(kernels[k][std::string(columns[c])] == expected, name);
        }
    }
}

}  // namespace

TEST_CASE("counts equal Nsight Compute's wherever nvcc keeps the accesses as written") {
    // What the emulator counts where nvcc does not. docs/reference/counts.md explains each.
    const std::map<std::string, int> as_written{
        {"pair_copy global_load_requests", 12},   {"pair_copy global_store_requests", 12},
        {"pair_copy global_load_sectors", 192},   {"pair_copy global_store_sectors", 192},
        {"partly_used global_load_requests", 60}, {"partly_used global_load_sectors", 1200},
        {"hoisted global_load_requests", 8},      {"hoisted global_load_sectors", 32},
        {"merged shared_load_wavefronts", 4},
    };
    const RunResult run = run_files({"counts.cu", "--allow", "uninitialized-read"}, folder);
    expect_counts(run, as_written);
}

TEST_CASE("device functions return what they return on a GPU") {
    expect_same_lines(run_files({"intrinsics.cu"}, folder).outcome.output, "intrinsics.txt");
}

TEST_CASE("the runtime returns the codes that the real one returns") {
    const std::string provoked =
        "bad-copy,invalid-free,use-after-free,invalid-launch,leak,out-of-bounds,misaligned-access,failed-assertion";
    std::string printed;
    for (const std::string part : {"calls", "null", "misaligned", "assert"}) {
        const std::string output = run_files({"runtime.cu", "--allow", provoked, "--", part}, folder).outcome.output;
        printed +=
            "== " + part + "\n" + output.substr(0, output.find("\nruntime.cu:"));  // without the warning on times
    }
    expect_same_lines(printed, "runtime.txt");
}

TEST_CASE("the PTX engine's counts equal Nsight Compute's wherever ptxas keeps the accesses as they are in the PTX") {
    if (!has_nvcc()) return;
    expect_counts(run_files({"counts.cu", "--engine", "ptx", "--allow", "uninitialized-read"}, folder, with_nvcc()),
                  {{"merged shared_load_wavefronts", 4}});
}

TEST_CASE("every instruction gives what it gives on a GPU: to the bit, unless it is approximate") {
    if (!has_nvcc()) return;
    const std::string emulated = printed_by({"instructions.cu", "--unchecked"});
    const std::string real = read_file(folder / "instructions.txt");
    const std::vector<std::string_view> ours = lines_of(emulated);
    const std::vector<std::string_view> theirs = lines_of(real);
    REQUIRE(ours.size() == theirs.size());

    for (size_t i = 0; i < ours.size(); ++i) {
        const std::vector<std::string_view> own = split(ours[i], '~');
        const std::vector<std::string_view> recorded = split(theirs[i], '~');
        REQUIRE(own.size() == recorded.size());
        CHECK(own[0] == recorded[0]);

        const double tolerance = contains(own[0], "f16") ? 1e-3 : contains(own[0], "tanh") ? 1e-5 : 2e-6;
        for (size_t k = 1; k < own.size(); ++k) {
            const double error = std::abs(std::stod(std::string(own[k])) - std::stod(std::string(recorded[k])));
            const double scale = std::max(1.0, std::abs(std::stod(std::string(recorded[k]))));
            CHECK_MESSAGE((own[k] == recorded[k] || error / scale <= tolerance), ours[i]);
        }
    }
}

TEST_CASE("tensor cores, libraries, textures and graphs give what they give on a GPU, and raise no alarm") {
    if (!has_nvcc()) return;
    for (const std::string name : {"tensor_cores", "libraries", "objects"})
        expect_same_lines(printed_by({name + ".cu", "--engine", "ptx"}), name + ".txt");
}
