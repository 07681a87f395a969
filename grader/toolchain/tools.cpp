#include "toolchain/tools.h"

#include <fstream>

#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"
#include "toolchain/toolkit.h"

namespace warpwise {
namespace {

std::optional<fs::path> find_nvcc() {
    if (const std::string chosen = environment("WARPWISE_NVCC"); !chosen.empty()) {
        if (chosen == "none") return std::nullopt;
        if (std::optional<fs::path> path = find_program(chosen)) return path;
        throw Error("WARPWISE_NVCC is " + chosen + ", which is not a program");
    }
    for (const std::string& name :
         {(own_toolkit_folder().empty() ? "nvcc" : own_toolkit_folder().string() + "/bin/nvcc"), std::string("nvcc"),
          environment("CUDA_HOME") + "/bin/nvcc", std::string("/usr/local/cuda/bin/nvcc")}) {
        if (std::optional<fs::path> path = find_program(name)) return path;
    }
    return std::nullopt;
}

/// The program itself, if what was found is a script that starts it.
fs::path nvcc_behind(const fs::path& found) {
    std::string start(2, ' ');
    std::ifstream(found).read(start.data(), std::ssize(start));
    if (start != "#!") return found;

    const Outcome plan = run(tool_command({found.string(), "--dryrun", "-E", "-x", "cu", "/dev/null"}));
    const fs::path real = fs::path(between(plan.output, "#$ _HERE_=", "\n")) / "nvcc";
    return real.is_absolute() && fs::exists(real) ? real : found;
}

}  // namespace

const fs::path& host_compiler() {
    static const fs::path compiler = [] {
        const std::optional<fs::path> path = find_program(WARPWISE_HOST_COMPILER);
        if (!path)
            throw Error("the compiler that Warpwise was built with, " WARPWISE_HOST_COMPILER
                        ", is gone. Delete the build folder and build again.");
        return *path;
    }();
    return compiler;
}

const std::optional<fs::path>& nvcc() {
    static const std::optional<fs::path> path = find_nvcc();
    return path;
}

std::optional<fs::path> cuda_tool(const std::string& name) {
    const std::optional<fs::path> beside =
        nvcc() ? find_program((nvcc()->parent_path() / name).string()) : std::nullopt;
    return beside ? beside : find_program(name);
}

std::string binary_tool(const std::string& name) {
    const std::optional<fs::path> path = find_program(name);
    if (!path) throw Error("cannot find " + name + ". Install the package binutils.");
    return path->string();
}

// Told the format, it loads none of the compilers' plugins, which take it fifteen times as long as its work.
std::vector<std::string> nm_command() { return {binary_tool("nm"), "--target=elf64-little"}; }

std::string fortran_compiler() {
    const std::optional<fs::path> path = find_program("gfortran");
    if (!path) throw Error("a Fortran file needs gfortran, which is not installed");
    return path->string();
}

std::string toolkit_version() {
    return nvcc() ? std::string(between(run(tool_command({nvcc()->string(), "--version"})).output, "release ", ","))
                  : "";
}

std::vector<fs::path> tool_folders() {
    std::vector<fs::path> folders;
    std::vector<fs::path> tools{host_compiler(), binary_tool("as")};
    if (nvcc()) tools.insert(tools.end(), {*nvcc(), nvcc_behind(*nvcc())});
    for (const fs::path& tool : tools) {
        for (const fs::path& spelling : {tool, fs::canonical(tool)}) {
            const fs::path prefix = spelling.parent_path().parent_path();
            const bool is_shared =
                prefix == "/" || prefix == "/usr" || prefix == "/usr/local" || prefix == environment("HOME");
            folders.push_back(is_shared ? spelling.parent_path() : prefix);
        }
    }
    const std::string libraries = environment("LD_LIBRARY_PATH");
    for (const std::string_view folder : split(libraries, ':')) {
        if (folder.starts_with('/')) folders.emplace_back(folder);
    }
    return folders;
}

std::vector<std::string> doctest_flags() { return {"-isystem", (runtime_folder() / "doctest").string()}; }

std::string identity_of(const fs::path& file) {
    return file.string() + ":" + std::to_string(fs::file_size(file)) + ":" +
           std::to_string(fs::last_write_time(file).time_since_epoch().count());
}

Command tool_command(std::vector<std::string> argv, const fs::path& folder) {
    return {.argv = std::move(argv),
            .folder = folder,
            .environment = {{"LC_ALL", "C"}},
            .limits = {.cpu_seconds = 120,
                       .wall_seconds = 600,
                       .memory_mb = 2048,
                       .processes = 256,
                       .output_mb = 16,
                       .file_mb = 512}};
}

std::string failure_of(const Outcome& outcome) {
    std::string printed = outcome.output.substr(0, 4000);
    switch (outcome.ending) {
        case Ending::time_limit:
            return "It ran past its limit on time. This machine may be too slow, or too busy.\n" + printed;
        case Ending::memory_limit: return "It ran past its limit on memory.\n" + printed;
        case Ending::process_limit: return "It ran past its limit on processes.\n" + printed;
        case Ending::output_limit: return "It ran past its limit on output or file size.\n" + printed;
        case Ending::signalled: return "It was ended by signal " + std::to_string(outcome.code) + ".\n" + printed;
        default: return printed;
    }
}

}  // namespace warpwise
