#include "toolchain/gpu.h"

#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"
#include "toolchain/nvcc_trial.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

constexpr const char* nvcc_is_broken = "there is a GPU, but no nvcc that works to build for it";

Unit harness_unit(const std::string& file) {
    return {.folder = runtime_folder() / "source",
            .file = "harness/backends/" + file,
            .flags = {"-I."},
            .is_students = false,
            .is_checks = true};
}

Outcome probe(const std::string& architecture) {
    const BuildOptions options{.target = Target::gpu, .architecture = architecture};
    const Built built = link(compile({harness_unit("gpu_probe.cu")}, options), false, options);
    if (!built.ok()) throw Error(built.errors.front().message);
    return run({.argv = {built.executable().string()},
                .limits = {.wall_seconds = 60, .memory_mb = 4096, .processes = 256, .output_mb = 1}});
}

GpuSearch search() {
    if (!has_gpu_device() && has_nvidia_card()) return {{}, "there is an NVIDIA GPU, but no driver offers it", true};
    if (!has_gpu_device()) return {{}, "this machine has no NVIDIA GPU"};
    if (!nvcc()) return {{}, "there is a GPU, but no nvcc to build for it (install the CUDA Toolkit)", true};
    if (!nvcc_may_work()) return {{}, nvcc_is_broken, true};
    try {
        Outcome outcome = probe("");
        const auto field = [&](const std::string& name) {
            return std::string(between(outcome.output, name + "=", "\n"));
        };
        // A driver that is older than the toolkit runs only machine code made for its very card.
        if (!outcome.succeeded() && !field("architecture").empty()) outcome = probe(field("architecture"));
        if (outcome.succeeded())
            return {Gpu{field("name"), field("architecture"), field("uuid")}, "", false, field("driver")};
        return {{},
                "a test kernel does not run on the GPU (" +
                    (field("error").empty() ? "it hung or crashed" : field("error")) + ")",
                true,
                field("driver")};
    } catch (const Error& error) {
        if (!nvcc_works()) return {{}, nvcc_is_broken, true};
        return {{}, std::string("nvcc cannot build for the GPU (") + error.what() + ")", true};
    }
}

}  // namespace

const GpuSearch& find_gpu() {
    static const GpuSearch found = search();
    return found;
}

bool managed_memory_is_barred() {
    const std::string setting = environment("WARPWISE_NO_MANAGED");
    return !setting.empty() && setting != "0";
}

Unit gpu_harness_unit() { return harness_unit("gpu.cu"); }

Unit calibration_unit() { return harness_unit("../calibration/calibrate.cu"); }

Unit peers_unit() { return harness_unit("peers.cu"); }

}  // namespace warpwise
