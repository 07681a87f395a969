#include "toolchain/toolkit.h"

#include <gnu/libc-version.h>

#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

constexpr const char* measured_release = "13.0.2";  // the course's figures were measured with CUDA 13.0
constexpr const char* newer_release = "13.5.1";
constexpr uintmax_t needed_mb = 900;

/// Why that toolkit cannot build a program with a kernel; empty if it can.
std::string fault_of_toolkit(const fs::path& toolkit) {
    if (!fs::exists(toolkit / "bin/nvcc")) return "it has no nvcc";
    const ScratchFolder scratch;
    write_file(scratch.path() / "trial.cu", "__global__ void kernel() {}\nint main() { kernel<<<1, 1>>>(); }\n");
    const Outcome outcome =
        run(tool_command({(toolkit / "bin/nvcc").string(), "-std=c++20", "trial.cu"}, scratch.path()));
    constexpr size_t longest = 1000;
    return outcome.succeeded() ? "" : "nvcc failed: " + printable(trim(outcome.output.substr(0, longest)));
}

/// Returns the toolkit's own folder, inside `draft`. pip shows its progress, and keeps each package that it has
/// finished downloading.
fs::path download_toolkit(const std::string& release, const fs::path& draft) {
    const std::optional<fs::path> python = find_program("python3");
    if (!python || !run(tool_command({python->string(), "-m", "pip", "--version"})).succeeded())
        throw Error("this needs Python's pip. On Debian and Ubuntu, the package is python3-pip.");

    fs::create_directories(draft / "tmp");
    const Outcome outcome = run(
        {.argv = {python->string(), "-m", "pip", "install", "--disable-pip-version-check",
                  "--only-binary=:all:", "--target", draft.string(),
                  "cuda-toolkit[nvcc,cccl,cudart,crt,nvvm,profiler,nvtx,curand]==" + release},
         .environment = {{"TMPDIR", (draft / "tmp").string()}, {"PIP_ROOT_USER_ACTION", "ignore"}, {"PIP_USER", "0"}},
         .keeps_streams = true});
    if (!outcome.succeeded())
        throw Error("CUDA " + release +
                    " could not be downloaded, for the reason above. Nothing has changed, so you can try again.");

    // nvcc looks for its libraries in lib64.
    fs::path toolkit = draft / "nvidia/cu13";
    if (fs::is_directory(toolkit) && !fs::exists(toolkit / "lib64"))
        fs::create_directory_symlink("lib", toolkit / "lib64");
    return toolkit;
}

}  // namespace

fs::path own_toolkit_folder() {
    for (const fs::path& base :
         {fs::path(environment("XDG_DATA_HOME")), fs::path(environment("HOME")) / ".local/share"}) {
        if (base.is_absolute()) return base / "warpwise/toolkit";
    }
    return {};
}

std::vector<std::string> toolkit_releases_for(std::pair<int, int> glibc, int gcc_major) {
    // CUDA 13.0 declares rsqrt in a way that clashes with glibc's own, and refuses a later g++.
    constexpr std::pair first_glibc_with_rsqrt{2, 42};
    constexpr int last_gcc = 15;
    if (glibc >= first_glibc_with_rsqrt || gcc_major > last_gcc) return {newer_release};
    return {measured_release, newer_release};
}

void install_toolkit(const std::function<void(const std::string&)>& say) {
    const fs::path folder = own_toolkit_folder();
    if (folder.empty()) throw Error("HOME is not set, so there is nowhere to install it");
    fs::create_directories(folder.parent_path());
    const FileLock lock(folder.string() + ".lock");
    const fs::path draft = folder.string() + ".unfinished";
    fs::remove_all(draft);
    if (fault_of_toolkit(folder).empty())
        return say("nvcc is already installed in " + folder.string() + ", and works.");
    if (fs::space(folder.parent_path()).available >> 20 < needed_mb)
        throw Error("this needs " + std::to_string(needed_mb) + " MB free in " + folder.parent_path().string() +
                    ". XDG_DATA_HOME can name another place.");

    const std::vector<std::string_view> glibc = split(gnu_get_libc_version(), '.');
    std::string fault;
    for (const std::string& release :
         toolkit_releases_for({to_int(glibc.at(0)).value_or(0), to_int(glibc.at(1)).value_or(0)}, __GNUC__)) {
        if (!fault.empty()) say("That release does not work here: " + fault);
        say("Downloading NVIDIA's packages for CUDA " + release + ", which come under NVIDIA's licence.");
        const fs::path toolkit = download_toolkit(release, draft);
        fault = fault_of_toolkit(toolkit);
        if (fault.empty()) {
            fs::remove_all(folder);
            fs::rename(toolkit, folder);
        }
        fs::remove_all(draft);
        if (fault.empty())
            return say("CUDA " + release + " builds a kernel. Warpwise will now use " + (folder / "bin/nvcc").string());
    }
    throw Error("no release that Warpwise knows works with this machine's g++ and C library. " + fault);
}

}  // namespace warpwise
