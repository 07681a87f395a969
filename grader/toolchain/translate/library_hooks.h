#pragma once

#include <string>

namespace warpwise {

/// Adds calls to the emulator to a few functions of the standard library, in preprocessed source. One that is not
/// written as expected is left alone, at the cost of a mistake missed.
std::string with_library_hooks(std::string source);

}  // namespace warpwise
