#pragma once

#include <optional>

#include "toolchain/libraries.h"

namespace warpwise {

/// The diagnostic for valid CUDA that the emulator cannot run. `feature` is a noun phrase.
Diagnostic unsupported(const std::string& feature, const Location& where);

/// If the first of these compile errors comes from a part of CUDA that the emulator lacks, says so instead.
std::optional<Diagnostic> as_unsupported(const std::vector<Diagnostic>& errors, const Mentions& mentions);

/// The same, for the libraries alone. It reads nvcc's errors too.
std::optional<Diagnostic> as_use_of_library(const Diagnostic& error, const Mentions& mentions);

}  // namespace warpwise
