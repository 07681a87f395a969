#pragma once

#include <cstdint>

/// Puts a function among the hooks: those that the compiler calls at each load, store and branch.
#define WARPWISE_HOOK __attribute__((section("warpwise_hooks")))

/// For a function of ours that only moves its arguments, so that an unset one is followed through it.
#define WARPWISE_TRANSPARENT __attribute__((section("warpwise_transparent"), optimize("O0", "no-omit-frame-pointer")))

/// What kind of function an address belongs to.
namespace warpwise::unset {

bool is_hook(uintptr_t function);

/// Whether the function that starts here is unoptimised and calls the hooks, so that values can be followed into it.
bool is_followed(uintptr_t function);

/// The same, for the function that a return address lies in.
bool returns_to_followed(uintptr_t return_address);

}  // namespace warpwise::unset
