#pragma once

#include "toolchain/translate/tokens.h"

/// Declarations of variables that live on the device. Each is the tokens from `begin` to its `;` at `end`.
namespace warpwise {

/// The variable becomes a reference to storage that the emulator guards and clears for each block.
void rewrite_shared(Tokens& tokens, size_t begin, size_t end, bool in_function);

/// A __device__, __constant__ or __managed__ variable gets pages of its own, and is made known to the emulator.
void rewrite_device_variable(Tokens& tokens, size_t begin, size_t end, bool in_function);

}  // namespace warpwise
