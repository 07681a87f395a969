#pragma once

#include "toolchain/build.h"

/// The PTX engine is compiled when it is first needed, for this very processor and this toolkit, and kept in the cache.
namespace warpwise {

constexpr const char* ptx_engine_step =
    "linking with the PTX engine, which the first time takes half a minute to build";

/// Its objects.
std::vector<fs::path> ptx_engine(size_t jobs, bool with_estimator);

/// C++ that defines, weakly, each function of NVIDIA's among these undefined symbols, which are as nm lists them. Where
/// the emulator has no such function either, a call is refused by name; merely to mention one does no harm.
std::string stubs_for(std::string_view symbols);

}  // namespace warpwise
