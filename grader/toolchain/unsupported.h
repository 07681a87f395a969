#pragma once

#include <optional>

#include "toolchain/libraries.h"

namespace warpwise {

/// The diagnostic for valid CUDA that the emulator cannot run. `feature` is a noun phrase.
Diagnostic unsupported(const std::string& feature, const Location& where);

/// The same, for what only the source engine lacks. It says how to get the PTX engine.
Diagnostic needs_ptx_engine(const std::string& feature, const Location& where);

/// One or the other, for a library.
Diagnostic lack_of(const Library& library, const Location& where);

/// A noun phrase for a function of CUDA's or of one of NVIDIA's libraries; empty for any other symbol.
std::string call_of_nvidias(std::string_view symbol);

/// If the first of these compile errors comes from a part of CUDA that the emulator lacks, says so instead.
std::optional<Diagnostic> as_unsupported(const std::vector<Diagnostic>& errors, const Mentions& mentions);

/// The same, for the libraries alone. It reads nvcc's errors too.
std::optional<Diagnostic> as_use_of_library(const Diagnostic& error, const Mentions& mentions);

}  // namespace warpwise
