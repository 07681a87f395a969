#pragma once

#include <optional>

#include "emulator/diagnostics.h"
#include "warpwise_cuda/errors.h"

/// Finds a call that fails, where the program drops its result and never asks for the last error either.
namespace warpwise::emulator {

/// Every call says what it returns.
void note_status(cudaError_t status);

/// Whether the program will drop the result of this call, which it is making now.
bool is_discarded(const char* function);

/// The program has asked for the last error.
void forget_ignored_error();

/// The first such failure, if there has been one.
const std::optional<Diagnostic>& ignored_error();

}  // namespace warpwise::emulator
