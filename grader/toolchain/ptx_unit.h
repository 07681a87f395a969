#pragma once

#include <optional>
#include <string>

#include "toolchain/build.h"

/// For the PTX engine, nvcc splits a .cu file into PTX and C++ for the host, and stops there. The grader joins the two
/// again in its own way, and has g++ compile the result.
namespace warpwise {

struct DeviceHalf {
    fs::path ptx;     ///< the file
    std::string log;  ///< with what `ptxas -v` said
    fs::path folder;  ///< where nvcc ran
};

/// C++ to follow the host half. It embeds the PTX, and hands it to the engine as the program starts
/// (emulator/include/warpwise_cuda/ptx_unit.h).
std::string ptx_loader(std::string_view host_half, const DeviceHalf& device, const SourceMap& sources);

/// The log, with each error that ptxas gives by a line of the PTX moved to the author's line, in nvcc's own form.
std::string with_authors_lines(const DeviceHalf& device, const SourceMap& sources);

/// What in nvcc's log needs more than the engine's sm_80, or a launch from the device; nothing if it has no such error.
std::optional<Diagnostic> as_beyond_engine(const std::string& log, const Diagnostic& first_error);

}  // namespace warpwise
