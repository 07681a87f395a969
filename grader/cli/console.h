#pragma once

#include <cstdio>
#include <string>

#include "cli/commands.h"
#include "course/assignment.h"
#include "grading/grade.h"
#include "report/html.h"
#include "report/terminal.h"

/// What the commands share.
namespace warpwise::cli {

/// Colour only on a terminal, and never under NO_COLOR.
Style style_for(std::FILE* stream);

void print(const std::string& text, std::FILE* stream = stdout);

/// Shows what is going on, in a line of the terminal that the next call or print() replaces. "" clears it.
void show_step(const std::string& text);

/// The backend and seed that were asked for, or a fresh seed; every core.
GradeOptions grade_options(const Arguments& arguments);

/// That of --card. It is an Error if there is no nvcc to estimate with.
CardFile card_for_estimates(const std::string& name);

/// Refuses a name for `--html` that would overwrite something other than a page, such as the source file.
void require_page_name(const std::string& file);

/// Writes the page, and says where it is.
void write_page(const fs::path& file, const PageContents& contents);

/// That of --assignment, or one made of --exercises, or of the whole course.
Assignment assignment_named(const Arguments& arguments, const Course& course);

/// What --backend says, or else the assignment.
Backend backend_under(const Assignment& assignment, const Arguments& arguments);

/// Too large to guess, and small enough for any reader of JSON.
uint64_t private_seed();

/// The exercises that were named, or all.
std::vector<Exercise> named_or_all(const Course& course, const Arguments& arguments);

/// Asks on standard error and reads standard input. Only a yes is true; with no input at all it is an Error.
bool confirm(const std::string& question);

/// For trouble that stops nothing.
void print_notice(const std::string& text);

}  // namespace warpwise::cli
