#include "cli/console.h"

#include <algorithm>
#include <iostream>
#include <mutex>
#include <random>

#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"
#include "toolchain/nvcc_trial.h"

namespace warpwise::cli {
namespace {

constexpr uint64_t seed_range = 1'000'000;  // short enough to type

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
    if (arguments.engine == Engine::ptx) require_ptx_engine();
    return {.backend = arguments.backend,
            .engine = arguments.engine,
            .seed = arguments.seed.value_or(std::random_device()() % seed_range),
            .jobs = core_count(),
            .timed = !arguments.no_timing};
}

CardFile card_for_estimates(const std::string& name) {
    CardFile card = read_card(name.empty() ? default_card : name);
    if (!nvcc_works())
        throw Error(
            "an estimate needs nvcc. This installs it, with no need of root or a GPU: warpwise toolkit install");
    return card;
}

void require_page_name(const std::string& file) {
    if (fs::is_directory(file)) throw Error("--html needs the name of a file, and " + file + " is a folder");

    const bool has_contents = fs::is_regular_file(file) && fs::file_size(file) > 0;
    const bool has_page_name = file.ends_with(".html") || file.ends_with(".htm");
    if (has_contents && !has_page_name && !read_file(file).starts_with("<!doctype html>"))
        throw Error("--html would overwrite " + file + ", which is not a page. Give it a name such as run.html.");
}

void write_page(const fs::path& file, const PageContents& contents) {
    write_file(file, render_html(contents, runtime_folder() / "page"));
    print("The pictures are in " + style_for(stderr).link(display_path(file), file) + "\n", stderr);
}

Assignment assignment_named(const Arguments& arguments, const Course& course) {
    if (!arguments.assignment.empty()) return read_assignment(arguments.assignment, course);
    return {.exercises = arguments.exercises.empty() ? course.all() : course.select(arguments.exercises)};
}

Backend backend_under(const Assignment& assignment, const Arguments& arguments) {
    if (arguments.backend != Backend::automatic) return arguments.backend;
    if (assignment.backend == "gpu") return Backend::gpu;
    return assignment.backend == "emulator" ? Backend::emulator : Backend::automatic;
}

uint64_t private_seed() {
    constexpr int exact_bits = 53;  // of a double, which is how many readers of JSON hold a number
    std::random_device random;
    return (uint64_t{random()} << 32 | random()) >> (64 - exact_bits);
}

std::vector<Exercise> named_or_all(const Course& course, const Arguments& arguments) {
    return arguments.names.empty() ? course.all() : course.select(arguments.names);
}

bool confirm(const std::string& question) {
    print(question + " [y/N] ", stderr);
    std::string reply;
    if (!std::getline(std::cin, reply)) {
        print("\n", stderr);
        throw Error("there was no answer. To go ahead without being asked, add --yes.");
    }
    return trim(reply).starts_with('y') || trim(reply).starts_with('Y');
}

void print_notice(const std::string& text) { print(text + "\n", stderr); }

}  // namespace warpwise::cli
