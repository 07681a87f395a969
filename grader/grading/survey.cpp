#include "grading/survey.h"

#include "grading/run_program.h"
#include "process/machine.h"
#include "support/text.h"
#include "toolchain/nvcc_trial.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

constexpr const char* overrun_in_cpp = "int main(int n, char**) { int* p = new int[1]; p[n] = 0; delete[] p; }\n";
constexpr const char* overrun_in_cuda =
    "__global__ void k(int* p) { p[threadIdx.x] = 0; }\n"
    "int main() { int* p = nullptr; cudaMalloc(&p, 4); k<<<1, 2>>>(p); return cudaFree(p); }\n";

constexpr size_t quoted_fault_bytes = 400;

std::string first_lines(const std::string& text) { return std::string(trim(text.substr(0, quoted_fault_bytes))); }

/// What the action says is wrong, or else why it could not be tried.
std::string attempt(const std::function<std::string()>& action) {
    try {
        return action();
    } catch (const std::runtime_error& error) {
        return first_lines(error.what());
    }
}

/// Runs a program with a planted overrun. Empty if the overrun is reported; else what happened instead.
std::string overrun_detection_fault(const fs::path& file, const char* source) {
    write_file(file, source);
    const ProgramReport report =
        run_program({.files = {file.string()}, .backend = Backend::emulator, .unattended = true});
    if (!report.diagnostics.empty() && report.diagnostics.front().kind == Kind::out_of_bounds) return "";
    return "a planted overrun was not named. " +
           first_lines(report.diagnostics.empty() ? report.output : report.diagnostics.front().message);
}

/// Empty if the program is absent or fails.
std::string output_of(std::vector<std::string> argv) {
    const std::optional<fs::path> program = find_program(argv.front());
    if (!program) return "";
    argv.front() = program->string();
    const Outcome outcome = run({.argv = argv, .limits = {.wall_seconds = 30, .output_mb = 1}});
    return outcome.succeeded() ? outcome.output : "";
}

std::string bubblewrap_fault() {
    if (!find_program("bwrap")) return "is not installed";
    const Outcome outcome = run(tool_command({"bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"}));
    return outcome.succeeded() ? "" : "is barred (" + first_lines(outcome.output) + ")";
}

}  // namespace

Survey survey_machine(const std::function<void(const std::string&)>& on_step) {
    const ScratchFolder scratch;
    Survey survey{.has_card = has_gpu_device() || has_nvidia_card(),
                  .is_wsl = !environment("WSL_DISTRO_NAME").empty(),
                  .has_gdb = find_program("gdb").has_value(),
                  .has_clangd = find_program("clangd").has_value(),
                  .bubblewrap_fault = attempt(bubblewrap_fault),
                  .landlock = landlock_version()};
    attempt([&] { return survey.compiler = trim(output_of({host_compiler().string(), "-dumpfullversion"})); });

    on_step("trying the sanitizers");
    survey.sanitizer_fault = attempt([&] { return overrun_detection_fault(scratch.path() / "a.cpp", overrun_in_cpp); });

    on_step("trying the emulator");
    survey.emulator_fault = attempt([&] { return overrun_detection_fault(scratch.path() / "a.cu", overrun_in_cuda); });

    on_step("trying nvcc");
    survey.toolkit_fault = attempt([&] {
        survey.toolkit = "of an unknown version";
        if (const std::string version = toolkit_version(); !version.empty() || !nvcc()) survey.toolkit = version;
        survey.has_compute_sanitizer = cuda_tool("compute-sanitizer").has_value();

        if (!nvcc()) return std::string();
        if (std::string fault = try_nvcc(); !fault.empty()) return fault;
        const Outcome outcome = run(tool_command({nvcc()->string(), "-std=c++20", "a.cu"}, scratch.path()));
        return outcome.succeeded() ? "" : first_lines(outcome.output);
    });

    on_step("trying the GPU");
    survey.driver = between(output_of({"nvidia-smi"}), "CUDA Version: ", " ");
    survey.gpu_fault = attempt([&] {
        const GpuSearch& search = find_gpu();
        if (search.gpu) survey.gpu = search.gpu->name;
        if (survey.driver.empty()) survey.driver = search.driver;
        return search.why_not;
    });
    return survey;
}

}  // namespace warpwise
