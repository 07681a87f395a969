#include "toolchain/ptx_engine.h"

#include <fmt/core.h>

#include <set>

#include "process/machine.h"
#include "support/text.h"
#include "toolchain/cache.h"
#include "toolchain/flags.h"
#include "toolchain/unsupported.h"

namespace warpwise {
namespace {

/// Every choice gives the same results, to the bit. Wider vectors only make it quicker.
Arguments flags_for_processor() {
#if defined(__x86_64__)
    const bool has_avx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
    if (has_avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq"))
        return {"-march=x86-64-v4", "-mprefer-vector-width=512"};
    if (has_avx2) return {"-march=x86-64-v3"};
#endif
    return {};
}

/// The last is needed only for an estimate.
const std::vector<std::string> engine_folders{"ptx/instructions", "ptx", "libraries", "estimate"};

/// One file for each folder that includes all of that folder's, since most of the time would go on their headers.
fs::path write_parts() {
    const auto write = [&](const fs::path& made) {
        for (const std::string& folder : engine_folders) {
            std::string text;
            for (const fs::path& file : entries_of(runtime_folder() / "source/emulator" / folder)) {
                if (file.extension() == ".cpp")
                    text += fmt::format("#include \"emulator/{}/{}\"\n", folder, file.filename().string());
            }
            write_file(made / (fs::path(folder).filename().string() + ".cpp"), text);
        }
        return true;
    };
    return cached(Hash().add("the parts of the PTX engine"), write)
        .value();  // NOLINT(bugprone-unchecked-optional-access)
}

std::vector<fs::path> compile_engine(size_t jobs, bool with_estimator) {
    const fs::path source = runtime_folder() / "source";
    const Arguments includes{"-I" + source.string(), "-I" + (runtime_folder() / "cuda").string()};
    const Arguments flags = includes + flags_for_processor() +
                            Arguments{"-DWARPWISE_BUILDING_EMULATOR",
                                      "-O2",
                                      "-ftree-vectorize",
                                      "-fvect-cost-model=dynamic",
                                      "-fpeel-loops",
                                      "-fno-strict-aliasing",
                                      "-ffp-contract=off",
                                      "-fno-math-errno",
                                      "-fno-trapping-math"};

    const std::vector<std::string> folders(engine_folders.begin(), engine_folders.end() - (with_estimator ? 0 : 1));
    const fs::path parts = write_parts();
    std::vector<Unit> units;
    units.reserve(folders.size());
    for (const std::string& folder : folders)
        units.push_back({.folder = parts,
                         .file = fs::path(folder).filename().string() + ".cpp",
                         .flags = flags,
                         .is_students = false});
    std::vector<fs::path> objects = compile(units, {.target = Target::plain, .jobs = jobs}).files;

    const Unit adapter{.folder = source,
                       .file = "emulator/toolkit/adapter.cpp",
                       .flags = {"-Xcompiler=-idirafter" + (runtime_folder() / "cuda").string()},
                       .is_students = false};
    objects.push_back(compile({adapter}, {.target = Target::ptx}).files.at(0));
    return objects;
}

}  // namespace

std::vector<fs::path> ptx_engine(size_t jobs, bool with_estimator) {
    if (with_estimator) {
        static const std::vector<fs::path> for_estimates = compile_engine(jobs, true);
        return for_estimates;
    }
    static const std::vector<fs::path> objects = compile_engine(jobs, false);
    return objects;
}

std::string stubs_for(std::string_view symbols) {
    std::set<std::string_view> names;
    for (const std::string_view line : lines_of(symbols)) {
        if (trim(line).starts_with("U ")) names.insert(trim(line).substr(2));
    }

    std::string text = "namespace warpwise_cuda { [[noreturn]] void refuse_call(const char*); }\n";
    for (const std::string_view name : names) {
        const std::string what = call_of_nvidias(name);
        if (what.empty()) continue;

        // With no profiler attached, NVTX does nothing.
        const std::string body =
            name.starts_with("nvtx") ? "return 0;" : "warpwise_cuda::refuse_call(\"" + what + "\");";
        text += fmt::format("extern \"C\" __attribute__((weak)) long {}() {{ {} }}\n", name, body);
    }
    return text;
}

}  // namespace warpwise
