#include "cli/console.h"

#include <algorithm>
#include <mutex>
#include <random>

#include "process/machine.h"
#include "support/text.h"

namespace warpwise::cli {
namespace {

constexpr uint64_t seeds = 1'000'000;  // short enough to type

std::mutex console;
bool step_is_showing = false;

bool can_redraw(std::FILE* stream) { return is_terminal(stream) && environment("TERM") != "dumb"; }

void clear_step() {
    if (step_is_showing) std::fputs("\r\033[K", stderr);
    step_is_showing = false;
}

}  // namespace

Style style_for(std::FILE* stream) {
    Style style{.colour = can_redraw(stream) && environment("NO_COLOR").empty()};
    const size_t columns = to_int(environment("COLUMNS")).value_or(static_cast<int>(terminal_width(stream)));
    if (columns > 0) style.width = std::min(style.width, columns - 1);
    return style;
}

void print(const std::string& text, std::FILE* stream) {
    const std::lock_guard lock(console);
    clear_step();
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

void show_step(const std::string& text) {
    const std::lock_guard lock(console);
    clear_step();
    if (text.empty() || !can_redraw(stderr)) return;
    std::fputs((text + "...").substr(0, style_for(stderr).width).c_str(), stderr);
    step_is_showing = true;
}

GradeOptions grade_options(const Arguments& arguments) {
    if (arguments.backend == Backend::gpu) choose_gpu(arguments.backend);
    return {.backend = arguments.backend,
            .seed = arguments.seed.value_or(std::random_device()() % seeds),
            .jobs = core_count(),
            .timed = !arguments.no_timing};
}

std::vector<Exercise> named_or_all(const Course& course, const Arguments& arguments) {
    return arguments.names.empty() ? course.all() : course.select(arguments.names);
}

}  // namespace warpwise::cli
