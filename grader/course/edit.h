#pragma once

#include "course/exercise.h"

/// A sample written as a change to the reference: comments, and then hunks with no line numbers.
///
///     // expect: out-of-bounds
///     @@
///     -    if (i < n) {
///     +    if (i <= n) {
///              y[i] += a * x[i];  // <-- here
namespace warpwise {

constexpr const char* edit_extension = ".edit";
constexpr std::string_view line_mark = "// <-- here";

/// The files that the edit changes, as they would be written whole: marked lines end in the mark, and the comments
/// head the file of the first hunk. `name` is for the Error that a broken edit raises.
Files apply_edit(std::string_view edit, const Files& reference, const std::string& name);

}  // namespace warpwise
