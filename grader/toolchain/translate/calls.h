#pragma once

#include "toolchain/translate/outline.h"

/// Calls whose surroundings the running program could not see for itself.
namespace warpwise {

/// Has each printf with a written-out format checked against the types of its values (child/include/warpwise/format.h).
void check_formats(Tokens& tokens, const Item& function);

/// Marks each call to the CUDA runtime that is a whole statement, and so drops its result.
void mark_discarded_results(Tokens& tokens, const std::vector<Item>& items);

/// cudaLaunchKernel needs a kernel's parameters, so the customary cast to `void*` is taken off.
void uncast_launched_kernels(Tokens& tokens);

}  // namespace warpwise
