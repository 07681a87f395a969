#include "classroom/toolset.h"

#include <sys/resource.h>

#include "process/machine.h"
#include "support/text.h"
#include "toolchain/nvcc_trial.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

std::string limits_in_force() {
    std::vector<std::string> limits{environment("WARPWISE_MOST_MEMORY_MB")};
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_STACK, RLIMIT_CPU, RLIMIT_FSIZE}) {
        rlimit limit{};
        getrlimit(resource, &limit);
        limits.push_back(limit.rlim_cur == RLIM_INFINITY ? "" : std::to_string(limit.rlim_cur));
    }
    return join(limits, ",");
}

}  // namespace

Toolset local_toolset(bool wants_nvcc) {
    return {
        .grader = read_file(runtime_folder() / "source-digest.txt"),
        .host_compiler = std::string(trim(run(tool_command({host_compiler().string(), "-dumpfullversion"})).output)),
        .nvcc = wants_nvcc && nvcc() && try_nvcc().empty() && nvcc_may_work() ? toolkit_version() : "",
        .limits = limits_in_force()};
}

std::string change_between(const Toolset& before, const Toolset& now) {
    std::vector<std::string> changes;
    if (before.grader != now.grader) changes.emplace_back("this is another version of Warpwise");
    if (before.compilers() != now.compilers())
        changes.push_back("the compilers were " + before.compilers() + ", and are " + now.compilers());
    if (before.card != now.card) changes.push_back("the card is " + (now.card.empty() ? "another" : now.card));
    if (before.limits != now.limits) changes.emplace_back("the shell's limits on memory or time have changed");
    return join(changes, "; ");
}

}  // namespace warpwise
