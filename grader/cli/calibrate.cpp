#include "cli/console.h"
#include "process/machine.h"
#include "support/error.h"

namespace warpwise::cli {

int calibrate(const Arguments& /*arguments*/) {
    const GpuSearch& search = find_gpu();
    if (!search.gpu) throw Error("calibrate needs a working GPU, but " + search.why_not);

    show_step("building for " + search.gpu->name);
    const BuildOptions options{.target = Target::gpu, .architecture = search.gpu->architecture};
    const Built built = link(compile({calibration_unit()}, options), false, options);
    if (!built.ok()) throw Error(built.errors.front().message);

    show_step("measuring " + search.gpu->name);
    const FileLock lock(timing_lock(search.gpu->uuid));
    const Outcome outcome =
        warpwise::run({.argv = {built.executable().string()},
                       .limits = {.wall_seconds = 600, .memory_mb = 8192, .processes = 256, .output_mb = 1}});
    if (!outcome.succeeded())
        throw Error("the microbenchmarks did not finish on " + search.gpu->name + ": " + outcome.output);

    print(outcome.output);
    return exit_passed;
}

}  // namespace warpwise::cli
