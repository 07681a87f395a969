#include "grading/unlaunched.h"

#include <algorithm>
#include <tuple>

#include "grading/findings.h"

namespace warpwise {
namespace {

Diagnostic unlaunched(const std::string& name, const Location& where) {
    return {Kind::unlaunched_kernel, where,
            "No check launched the kernel `" + name + "` on the emulator, so nothing is known of whether it is right.",
            "If it is left over, remove it. If it is for inputs that the checks do not give, try it on those yourself, "
            "with `warpwise run`."};
}

}  // namespace

void add_launches(Launches& into, const Launches& more) {
    for (const auto& [kernel, was_launched] : more) into[kernel] |= was_launched;
}

std::vector<Diagnostic> warn_of_unlaunched(const Launches& launches, Places& places) {
    if (std::all_of(launches.begin(), launches.end(), [](const auto& entry) { return entry.second; })) return {};

    // A kernel has several places if it is a template, or lies in a header.
    std::map<std::tuple<std::string, int, std::string>, std::pair<Location, bool>> by_line;
    for (const auto& [kernel, was_launched] : launches) {
        const Location where = places.locate(kernel.second);
        if (where.file.empty()) continue;

        auto& entry = by_line[{where.file, where.line, kernel.first}];
        entry = {where, entry.second || was_launched};
    }

    std::vector<Diagnostic> warnings;
    for (const auto& [key, entry] : by_line) {
        const auto& [file, line, name] = key;
        if (!entry.second) merge(warnings, {unlaunched(name, entry.first)});
    }
    return warnings;
}

void keep_unlaunched_in_both(std::vector<Diagnostic>& warnings, const std::vector<Diagnostic>& others) {
    std::erase_if(warnings, [&](const Diagnostic& warning) {
        const auto same = [&](const Diagnostic& other) { return is_same_finding(warning, other); };
        return warning.kind == Kind::unlaunched_kernel && std::none_of(others.begin(), others.end(), same);
    });
}

}  // namespace warpwise
