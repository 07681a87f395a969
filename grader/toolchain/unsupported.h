#pragma once

#include <optional>

#include "report/result.h"

namespace warpwise {

/// The diagnostic for valid CUDA that the emulator cannot run. `feature` is a noun phrase.
Diagnostic unsupported(const std::string& feature, const Location& where);

/// If a compile error comes from a part of CUDA that the emulator lacks, says so instead.
std::optional<Diagnostic> as_unsupported(const Diagnostic& error);

}  // namespace warpwise
