#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "toolchain/source_map.h"

namespace warpwise {

enum class Target {
    sanitized,  ///< C++ under AddressSanitizer and UBSan
    plain,      ///< C++ as it is, built quickly
    optimised,  ///< C++ for timing
    emulator,   ///< its source engine
    ptx,        ///< its PTX engine
    gpu,
};

/// One file to compile.
struct Unit {
    fs::path folder;  ///< where the compiler runs
    std::string file;
    std::vector<std::string> flags;
    bool is_students = true;  ///< it holds code of theirs, and so is instrumented
    bool is_checks = false;   ///< it uses the harness
    bool is_staged = true;    ///< the folder is named by its contents, so the folder's name is a cache key
    bool is_cuda = false;     ///< whatever its extension
};

struct BuildOptions {
    Target target = Target::sanitized;
    SourceMap sources;
    std::string architecture;  ///< for nvcc, as in "sm_90"; empty for its default
    bool debug = false;
    bool separate_compilation = false;  ///< device code calls across files
    bool is_unchecked = false;          ///< for the PTX engine: host code is optimised, and has no hooks
    bool is_estimate = false;           ///< with that, the estimator is linked, and PTX is made as for a GPU
    bool uses_openmp = false;
    bool is_cpp17 = false;  ///< nvcc's own default, in place of C++20; only for its builds
    size_t jobs = 1;
    bool with_peers = false;                    ///< speed checks time NVIDIA's libraries too
    std::vector<std::string> libraries;         ///< as in "-lgfortran" or "-Llib"
    const std::atomic<bool>* cancel = nullptr;  ///< a build that can be cancelled also runs at low priority
};

/// What a step of a build made, or why it could not.
struct Built {
    std::vector<fs::path> files;  ///< objects, or one executable
    std::vector<Diagnostic> errors;
    std::vector<Diagnostic> warnings;
    std::vector<Diagnostic> removed;  ///< warnings on uses of what CUDA 13 has removed
    bool breaks_a_rule = false;       ///< the errors are CUDA's own (toolchain/cuda_rules.h), whatever an nvcc says
    bool met_a_limit = false;         ///< the compiler was stopped, which a busy machine can bring about too

    bool ok() const { return errors.empty(); }
    bool is_unsupported() const { return !ok() && errors.front().kind == Kind::unsupported; }
    const fs::path& executable() const { return files.front(); }
};

/// Compiles each unit, or finds it in the cache. An error in a unit that is not the student's is thrown.
Built compile(const std::vector<Unit>& units, const BuildOptions& options);

/// Links what compile() made, unless that failed. `with_harness` adds the `main` that runs checks.
Built link(Built objects, bool with_harness, const BuildOptions& options);

/// Whether any of these objects of nvcc's refers to managed memory.
bool uses_managed_memory(const std::vector<fs::path>& objects);

}  // namespace warpwise
