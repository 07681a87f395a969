#pragma once

#include "toolchain/build.h"

/// The command lines for each target.
namespace warpwise {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments a, const Arguments& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

inline bool is_c(const Unit& unit) { return unit.file.ends_with(".c"); }
inline bool is_fortran(const Unit& unit) { return unit.file.ends_with(".f90"); }
inline bool is_cuda(const Unit& unit) { return unit.is_cuda || unit.file.ends_with(".cu"); }

/// The compiler, and the flags that decide what code it makes.
Arguments code_flags(const Unit& unit, const BuildOptions& options);

/// For the PTX engine, code_flags() has nvcc leave C++ for the host. This compiles that.
Arguments host_half_flags(const Unit& unit, const BuildOptions& options);

/// Include paths, macros and the language: what only preprocessing needs.
Arguments source_flags(const Unit& unit, const BuildOptions& options);

/// What follows the objects.
Arguments library_flags(const BuildOptions& options);

Arguments link_command(const Arguments& objects, bool with_harness, const BuildOptions& options);

}  // namespace warpwise
