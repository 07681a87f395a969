// Every program under cases/. In bugs/, line 1 names the diagnostic and `// <-- here` marks the lines that it may point
// at. Those in clean/ check themselves.

#include "process/machine.h"
#include "support/parallel.h"
#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

/// All of them, or where `selftest` takes a sample, every fourth.
std::vector<fs::path> cases_in(const std::string& folder) {
    constexpr int stride = 4;
    std::vector<fs::path> files = entries_of(source_root / "grader/tests/cases" / folder);
    if (environment("WARPWISE_TEST_SAMPLE").empty()) return files;

    std::vector<fs::path> sample;
    for (size_t i = to_int(environment("WARPWISE_TEST_SEED")).value_or(0) % stride; i < files.size(); i += stride)
        sample.push_back(files[i]);
    return sample;
}

std::vector<std::pair<fs::path, RunResult>> run_all(const std::string& folder) {
    const std::vector<fs::path> files = cases_in(folder);
    REQUIRE(!files.empty());
    std::vector<std::pair<fs::path, RunResult>> runs(files.size());
    for_each_parallel(files.size(), core_count(), [&](size_t i) {
        runs[i] = {files[i], run_files({files[i].filename().string()}, files[i].parent_path())};
    });
    return runs;
}

}  // namespace

TEST_CASE("each bug gets its kind, once, at a marked line") {
    for (auto& [file, result] : run_all("bugs")) {
        const std::string context = file.filename().string() + "\n" + result.outcome.output;
        const std::string source = read_file(file);
        const Json& diagnostics = result.report["diagnostics"];
        CHECK_MESSAGE(result.outcome.code != 0, context);
        CHECK_MESSAGE(diagnostics.size() == 1, context);
        if (diagnostics.empty()) continue;
        const size_t line = diagnostics[0]["line"];
        CHECK_MESSAGE(diagnostics[0]["kind"] == std::string(between(source, "// expect: ", "\n")), context);
        CHECK_MESSAGE((line > 0 && contains(lines_of(source).at(line - 1), "// <-- here")), context);
    }
}

TEST_CASE("each clean program exits 0 with no diagnostic") {
    for (auto& [file, result] : run_all("clean")) {
        const std::string context = file.filename().string() + "\n" + result.outcome.output;
        CHECK_MESSAGE(result.outcome.code == 0, context);
        CHECK_MESSAGE(result.report["diagnostics"] == Json::array(), context);
    }
}
