#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

/// Confining the children that handle a student's code: compilers, linkers and the program itself.
namespace warpwise {

enum class Confinement { none, landlock, bubblewrap };

/// All that a confined child may touch, besides the system's programs, libraries and headers.
struct Allowance {
    std::vector<fs::path> readable;
    std::vector<fs::path> writable;
    bool is_program = false;  ///< it runs the student's code, rather than compiling it
    bool needs_gpu = false;
};

/// From now on, confines each child that has an Allowance as strongly as this machine really can, which is found by trying.
/// WARPWISE_SANDBOX may name a weaker level. `tools` are folders that compilers need, outside the usual ones.
Confinement start_sandbox(const std::vector<fs::path>& tools);

Confinement confinement();

/// "bubblewrap", "landlock 6" or "none".
std::string sandbox_name();

/// Whether every confined child could read this path.
bool is_readable_in_sandbox(const fs::path& path);

/// What goes before a command, for bubblewrap; or into the supervisor's variable, for Landlock.
std::vector<std::string> bubblewrap_arguments(const Allowance& allowance, const fs::path& folder);
std::string landlock_rules(const Allowance& allowance);

}  // namespace warpwise
