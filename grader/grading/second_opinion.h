#pragma once

#include <functional>

#include "toolchain/build.h"

/// What nvcc adds to the emulator's view of a program.
namespace warpwise {

/// The emulator's failed build, put right by nvcc's: what nvcc accepts is valid CUDA, and what it rejects is not.
Built with_second_opinion(Built emulated, const std::function<Built()>& build_with_nvcc);

/// Adds a note if nvcc has been found not to work.
void add_note_on_nvcc(std::vector<std::string>& notes);

constexpr const char* no_nvcc_note =
    "Your code is not yet compiled by nvcc, which is not installed here. It enforces a few rules that the emulator "
    "cannot. To get it: warpwise toolkit install";

constexpr const char* nvcc_rejects_note =
    "The emulator ran your code, but nvcc, which enforces CUDA's own rules, rejects it.";

}  // namespace warpwise
