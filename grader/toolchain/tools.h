#pragma once

#include <optional>
#include <string>
#include <vector>

#include "process/run.h"

namespace warpwise {

/// The g++ that built the grader, and so its libraries.
const fs::path& host_compiler();

/// nvcc: $WARPWISE_NVCC if that is set ("none" for none), else from PATH, $CUDA_HOME or /usr/local/cuda.
const std::optional<fs::path>& nvcc();

/// A tool that comes with nvcc, such as compute-sanitizer.
std::optional<fs::path> cuda_tool(const std::string& name);

/// One of binutils, which g++ depends on.
std::string binary_tool(const std::string& name);

/// gfortran. It is an Error if that is not installed.
std::string fortran_compiler();

/// The start of a command that lists the symbols of objects.
std::vector<std::string> nm_command();

/// The release of nvcc, as in "13.0".
std::string toolkit_version();

/// Where the compilers and their libraries are, for a sandbox to let in.
std::vector<fs::path> tool_folders();

/// Where doctest's header is, as flags for a compiler.
std::vector<std::string> doctest_flags();

/// Path, size and time: enough to notice that a tool has been replaced.
std::string identity_of(const fs::path& file);

/// A command for a compiler or the like, with limits that no honest program comes near.
Command tool_command(std::vector<std::string> argv, const fs::path& folder = {});

/// Why such a command failed: what stopped it, if anything did, and the start of what it printed.
std::string failure_of(const Outcome& outcome);

}  // namespace warpwise
