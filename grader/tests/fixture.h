#pragma once

#include <doctest/doctest.h>

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "process/run.h"
#include "report/json.h"
#include "support/text.h"

namespace warpwise::test {

using Environment = std::map<std::string, std::string>;

inline const fs::path source_root = WARPWISE_SOURCE;

/// Says that a test cannot run here, so that its suite is reported as skipped unless something in it fails.
void skip(const std::string& why);

/// If there is none, it says that the test is skipped.
bool has_nvcc();

/// For warpwise() and run_files(): lets the program find nvcc.
Environment with_nvcc();

/// Runs the real program. Unless `environment` says otherwise, it finds no nvcc.
Outcome warpwise(const std::vector<std::string>& arguments, const fs::path& folder, Environment environment = {});

/// `warpwise run` on the emulator, with its report.
struct RunResult {  // NOLINT(bugprone-exception-escape): inside Json's own constructor
    Outcome outcome;
    Json report;
    std::string progress;  ///< the lines that a slow run adds, which are taken out of its output
};
RunResult run_files(const std::vector<std::string>& arguments, const fs::path& folder,
                    const Environment& environment = {});
RunResult run_source(const std::string& name, const std::string& source, const Environment& environment = {});

/// A course with fresh starters of a few exercises, a short time limit, and an awkward path.
class TestCourse {
public:
    TestCourse();

    const fs::path& root() const { return root_; }
    fs::path folder(const std::string& id) const;
    fs::path file(const std::string& id) const;
    std::string reference(const std::string& id) const;

    /// Runs a line of shell in the course, in which `warpwise` is the real program.
    Outcome shell(const std::string& line) const;

    Outcome command(const std::vector<std::string>& arguments) const { return warpwise(arguments, root_); }

    /// Saves the answer and returns its Result, having checked that the exit code agrees with it.
    Json check(const std::string& id, const std::string& answer, const Environment& environment = {}) const;

private:
    ScratchFolder scratch_;
    fs::path root_;
};

#define CHECK_CONTAINS(text, part) CHECK_MESSAGE(contains(std::string(text), part), std::string(text))

}  // namespace warpwise::test
