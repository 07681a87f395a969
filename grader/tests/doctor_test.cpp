#include "report/doctor.h"

#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

std::string said_of(const Survey& survey) { return render_survey(survey, {.width = 1000}); }

}  // namespace

TEST_CASE("doctor tries this machine, and says how to get nvcc") {
    const Outcome outcome = test::warpwise({"doctor", "--json"}, "/");
    CHECK(outcome.code == 0);
    const Json report = Json::parse(outcome.output);
    CHECK(report["can_grade"] == Json{{"cpp", true}, {"cuda", true}, {"nvcc", false}, {"speed", false}});
    CHECK_CONTAINS(report["findings"][3]["advice"], "warpwise toolkit install");
}

TEST_CASE("a toolkit that cannot compile, and a driver that is too old for it, are found by trying them") {
    const ScratchFolder tools;
    const auto plant = [&](const std::string& name, const std::string& script) {
        write_file(tools.path() / name, "#!/bin/sh\n" + script + "\n");
        fs::permissions(tools.path() / name, fs::perms::owner_all);
    };
    plant("nvcc", "[ $1 = --version ] && echo 'release 13.0, V13' || { echo 'unsupported GNU version'; exit 1; }");
    plant("nvidia-smi", "echo '| Driver Version: 550.54   CUDA Version: 12.4     |'");
    const Environment planted{{"WARPWISE_NVCC", "nvcc"}, {"PATH", tools.path().string() + ":" + environment("PATH")}};
    const std::string said = test::warpwise({"doctor"}, "/", planted).output;
    CHECK_CONTAINS(said, "✗ toolkit: CUDA 13.0 cannot compile a kernel: unsupported GNU version");
    CHECK_CONTAINS(said, "✗ driver: it supports CUDA up to 12.4, and the toolkit is 13.0");
    CHECK_CONTAINS(said, "✗ gpu: ");
}

TEST_CASE("a GPU that is there but cannot be used is explained") {
    CHECK_CONTAINS(said_of({.has_card = true}), "no driver answers");
    CHECK_CONTAINS(said_of({.has_card = true, .is_wsl = true}), "driver in Windows");
    CHECK_CONTAINS(said_of({.toolkit = "11.5"}), "too old");
    CHECK_CONTAINS(said_of({.toolkit = "12.10", .driver = "12.9", .gpu = "T4"}), "a little older than the toolkit");
    CHECK_CONTAINS(said_of({.toolkit = "13.0", .driver = "13.0", .gpu_fault = "out of memory"}),
                   "✗ gpu: out of memory");
    CHECK_CONTAINS(said_of({.toolkit = "12.8", .driver = "13.0", .gpu = "T4"}), "yes  speed");
    CHECK_CONTAINS(said_of({.sanitizer_fault = "no libasan"}), "no   the C++ exercises");
}
