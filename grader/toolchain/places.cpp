#include "toolchain/places.h"

#include <set>

#include "support/text.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

constexpr std::string_view opening = "{@";
constexpr size_t addresses_a_call = 2000;

/// Only the program's own code, at its fixed low address, has lines.
bool is_in_program(std::string_view address) {
    return !address.empty() && address.size() <= 8 &&
           address.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// The copy that the compiler writes for a class is put on the class's first line, which says nothing of who copies.
bool is_implicit_copy(const std::string& function, std::string_view source) {
    const bool opens_class = contains(source, "struct ") || contains(source, "class ") || contains(source, "union ");
    if (!opens_class || !function.ends_with("&)")) return false;
    const std::string_view type = between(function, "(", "&").substr(0, between(function, "(", "&").find(" const"));
    const std::string_view member = between(function, std::string(type) + "::", "(");
    return member == "operator=" || (!member.empty() && contains(type, member));
}

}  // namespace

void Places::learn(std::string_view text) {
    const std::lock_guard lock(mutex_);
    std::set<std::string> unknown;
    for (size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1)) {
        for (const std::string_view address : split(between(text.substr(at), opening, "}"), ',')) {
            if (is_in_program(address) && !frames_.contains(address)) unknown.emplace(address);
        }
    }
    while (!unknown.empty()) {
        std::vector<std::string> argv{
            binary_tool("addr2line"), "--addresses", "--functions", "--inlines", "--demangle", "-e",
            executable_.string()};
        while (!unknown.empty() && argv.size() < addresses_a_call)
            frames_[argv.emplace_back(unknown.extract(unknown.begin()).value())];
        const Outcome outcome = run(tool_command(argv));
        const std::vector<std::string_view> lines = lines_of(outcome.output);
        std::string address;
        for (size_t i = 0; i + 1 < lines.size(); ++i) {
            if (lines[i].starts_with("addr2line: ") || contains(lines[i], "/addr2line: ")) continue;
            if (lines[i].starts_with("0x")) {
                address = lines[i].substr(std::min(lines[i].find_first_not_of('0', 2), lines[i].size()));
                continue;
            }
            const std::string_view function = lines[i++];
            const std::string_view position = lines[i].substr(0, lines[i].find(" (discriminator"));
            const size_t colon = position.rfind(':');
            const int line = colon == std::string_view::npos ? 0 : to_int(position.substr(colon + 1)).value_or(0);
            frames_[address].push_back(
                {std::string(function), sources_.locate("/", std::string(position.substr(0, colon)), line)});
        }
    }
}

std::vector<Places::Frame> Places::frames_of(std::string_view place) {
    learn(place);
    const std::lock_guard lock(mutex_);
    std::vector<Frame> frames;
    for (const std::string_view address : split(between(place, opening, "}"), ',')) {
        if (const auto known = frames_.find(address); known != frames_.end())
            frames.insert(frames.end(), known->second.begin(), known->second.end());
    }
    return frames;
}

Location Places::locate(std::string_view place, int skipped) {
    Location fallback;
    for (const Frame& frame : frames_of(place)) {
        if (!frame.location) continue;
        if (is_implicit_copy(frame.function, frame.location->source)) {
            if (skipped == 0) fallback = *frame.location;
        } else if (skipped-- == 0) {
            return *frame.location;
        }
    }
    return fallback;
}

std::vector<std::string> Places::functions_inside(std::string_view place) {
    std::vector<std::string> functions;
    for (const Frame& frame : frames_of(place)) {
        if (frame.location) break;
        functions.push_back(frame.function);
    }
    return functions;
}

std::string Places::in_words(std::string_view text, const std::string& context) {
    std::string out;
    for (size_t at = 0, end = 0;
         (at = text.find(opening)) != std::string_view::npos && (end = text.find('}', at)) != std::string_view::npos;
         text.remove_prefix(end + 1)) {
        const std::string_view place = text.substr(at, end + 1 - at);
        out += text.substr(0, at);
        if (place.find_first_not_of("{@0123456789abcdef,}") != std::string_view::npos) {
            out += place;  // the student's own text
            continue;
        }
        Location where = locate(place);
        // Every DeviceBuffer allocates on the same line, so it is the line that makes one that tells them apart.
        for (int skipped = 1; fs::path(where.file).filename() == "device_buffer.h"; ++skipped) {
            const Location caller = locate(place, skipped);
            if (caller.file.empty()) break;
            where = caller;
        }
        const bool elsewhere = !context.empty() && where.file != context;
        out += where.file.empty() ? "a line of the checks"
                                  : (elsewhere ? fs::path(where.file).filename().string() + ":" : "line ") +
                                        std::to_string(where.line);
    }
    return out.append(text);
}

}  // namespace warpwise
