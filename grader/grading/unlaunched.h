#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "report/result.h"
#include "toolchain/places.h"

/// Nothing is known of a kernel that no check launched, so a pass says so.
namespace warpwise {

/// For each kernel of a program, by its name and its place (child/record.h), whether it was launched.
using Launches = std::map<std::pair<std::string, std::string>, bool>;

void add_launches(Launches& into, const Launches& more);

/// A warning for each kernel of the student's own that was never launched, in the order of their lines.
std::vector<Diagnostic> warn_of_unlaunched(const Launches& launches, Places& places);

/// Takes back those warnings that another set of checks, with these warnings, does not bear out.
void keep_unlaunched_in_both(std::vector<Diagnostic>& warnings, const std::vector<Diagnostic>& others);

}  // namespace warpwise
