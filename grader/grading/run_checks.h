#pragma once

#include <cstdint>
#include <span>

#include "grading/unlaunched.h"
#include "process/run.h"
#include "report/result.h"
#include "toolchain/source_map.h"

namespace warpwise {

/// An executable that holds checks, and how to run it.
struct CheckRunner {
    fs::path executable;
    fs::path program;  ///< the student's, if the exercise is a whole program
    SourceMap sources;
    Limits limits;  ///< for each check
    uint64_t seed = 0;
    std::vector<std::string> wrapper;  ///< a tool to run it under
    bool is_benchmark = false;
    bool needs_gpu = false;
    bool traces = false;
    bool skips_dry_runs = false;  ///< they have passed on another seed, and do not depend on it
    bool skips_quick_runs = false;
    bool is_second_pass = false;     ///< on a GPU, where a check that only reads counts has nothing to expect
    bool wants_own_kernels = false;  ///< a library's cannot be judged
    std::map<std::string, int64_t> input_limits;  ///< the exercise's
    std::vector<fs::path> data_folders;           ///< their files are copied to data/, where the checks start
    std::map<std::string, std::string> environment;
};

/// How one check went.
struct CheckRun {
    Check check;
    Status status = Status::passed;  ///< what it makes of the exercise: passed, failed, crashed, timeout or unsupported
    std::vector<Diagnostic> diagnostics;
    std::vector<Diagnostic> warnings;
    std::string trace;
    bool is_seeded = false;           ///< it drew random numbers
    bool has_seeded_dry_run = false;  ///< and did so in a dry run
    bool is_serial = false;           ///< in some run that it counted, no launch kept more than a warp busy
    Launches launches;
    std::vector<InputCounts> counted;
    MachineFault machine_fault = MachineFault::unlikely;
};

/// Runs the checks in one process, and in a new one after each that ends it. A check passes only if its own record
/// says that it finished: exit codes are not trusted.
std::vector<CheckRun> run_checks(const CheckRunner& runner, std::span<const Check> checks);

}  // namespace warpwise
