#include "toolchain/name_clashes.h"

#include <cxxabi.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <set>

#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"
#include "toolchain/cache.h"
#include "toolchain/flags.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

using Names = std::set<std::string, std::less<>>;

/// Lines of a name and a letter for its kind.
std::string symbols_of(const Arguments& files) {
    const Outcome outcome = run(tool_command(nm_command() + Arguments{"--portability", "--extern-only"} + files));
    if (!outcome.succeeded()) throw Error("nm failed: " + outcome.output.substr(0, 400));
    return outcome.output;
}

const Names& harness_symbols() {
    static const Names names = [] {
        const fs::path entry =
            *cached(Hash().add("the harness's and the CUDA runtime's symbols"), [](const fs::path& folder) {
                // The clocks are reached through the C++ library, so no archive of ours names them.
                std::string kept = "clock_gettime\n__clock_gettime\ngettimeofday\nsyscall\n";
                const std::string all = symbols_of({(runtime_folder() / "libwarpwise_harness.a").string(),
                                                    (runtime_folder() / "libwarpwise_child.a").string()});
                for (const std::string_view line : lines_of(all)) {
                    if (contains(line, " U") || contains(line, " T "))
                        kept.append(line.substr(0, line.find(' '))) += '\n';
                }
                const std::string emulated = symbols_of({(runtime_folder() / "libwarpwise_emulator.a").string()});
                for (const std::string_view line : lines_of(emulated)) {
                    if (line.starts_with("cuda") && contains(line, " T "))
                        kept.append(line.substr(0, line.find(' '))) += '\n';
                }
                write_file(folder / "symbols", kept);
                return true;
            });
        const std::string text = read_file(entry / "symbols");
        const std::vector<std::string_view> lines = lines_of(text);
        return Names(lines.begin(), lines.end());
    }();
    return names;
}

Names names_in(std::string_view text) {
    Names words;
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        for (end = start;
             end < text.size() && (std::isalnum(static_cast<unsigned char>(text[end])) != 0 || text[end] == '_');)
            ++end;
        if (end > start) words.emplace(text.substr(start, end - start));
    }
    return words;
}

bool is_the_checks_own(std::string_view name) {
    return name == "warpwise" || name == "doctest" || name == "expect" || name.starts_with("expect_") ||
           name.starts_with("DOCTEST_") || name.ends_with("NESS_CHECK") || name == "TECHNIQUE_CHECK" ||
           name == "SPEED_CHECK";
}

Diagnostic name_clash(std::string_view name, const Location& where) {
    return {Kind::compile_error, where,
            "Your code defines or uses `" + std::string(name) + "`, a name that the checks rely on.",
            "Give yours another name."};
}

std::string demangled(std::string_view symbol) {
    const std::string name(symbol);
    const std::unique_ptr<char, void (*)(void*)> text(
        name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
    return text ? text.get() : name;
}

/// Whether the symbol is a member of that namespace, which is spelt as in a mangled name.
bool is_in(std::string_view symbol, const std::string& space) {
    return symbol.starts_with("_ZN" + space) || symbol.starts_with("_ZNK" + space);
}

bool replaces_the_harness(std::string_view name) {
    // Any object may have its own copy of a template of the standard library's, or its own `new`.
    return name != "main" && harness_symbols().contains(name) &&
           (!name.starts_with("_Z") || contains(name, "8warpwise") || contains(name, "7doctest") ||
            contains(name, "6chrono"));
}

/// The checks' templates are in no archive, and the linker takes the first or strongest copy that it meets.
bool replaces_a_template(std::string_view name, std::string_view kind) {
    // The headers that every answer is given leave weak symbols of their own in our namespace.
    const bool is_weak = kind == "W" || kind == "V" || kind == "u";
    const auto is_expectation = [&] {
        const size_t member = name.find_first_not_of("0123456789", name.find("warpwise") + std::strlen("warpwise"));
        return member != std::string_view::npos && name.substr(member).starts_with("expect");
    };
    return is_in(name, "7doctest") || (is_in(name, "8warpwise") && (!is_weak || is_expectation()));
}

/// What a message says is no name.
std::string without_literals(std::string_view line) {
    std::string code;
    for (size_t i = 0; i < line.size(); ++i) {
        const bool is_quote = line[i] == '"' || line[i] == '\'';
        size_t end = i + 1;
        while (is_quote && end < line.size() && line[end] != line[i]) end += line[end] == '\\' ? 2 : 1;
        // An apostrophe also separates digits, so only one character may lie between two.
        const bool is_literal = is_quote && end < line.size() && (line[i] == '"' || end - i <= 3);
        code += is_literal ? ' ' : line[i];
        if (is_literal) i = end;
    }
    return code;
}

}  // namespace

std::optional<Diagnostic> find_replaced_symbol(const std::vector<fs::path>& objects, bool hold_checks,
                                               const BuildOptions& options) {
    if (objects.empty()) return std::nullopt;
    const std::string all = symbols_of({objects.begin(), objects.end()});
    for (const std::string_view line : lines_of(all)) {
        const std::string_view name = line.substr(0, line.find(' '));
        const std::string_view kind = between(line, " ", " ");
        const bool is_defined = kind != "U" && kind != "w" && kind != "v";
        // Results are sent through warpwise::child.
        if (is_in(name, "8warpwise5child") ||
            (is_defined && (replaces_the_harness(name) || (!hold_checks && replaces_a_template(name, kind)))))
            return name_clash(demangled(name), options.sources.main_file());
    }
    return std::nullopt;
}

std::optional<Diagnostic> find_redefinition(const Unit& unit, const std::vector<std::string>& headers,
                                            const BuildOptions& options) {
    const Names in_checks = names_in(read_file(unit.folder / unit.file));
    const ScratchFolder scratch;
    for (const std::string& header : headers) {
        // The preprocessor is asked only to take out the comments.
        std::string text = read_file(unit.folder / header);
        write_file(scratch.path() / "header", replace_all(text, "\\\n", ""));
        Command command = tool_command(
            {host_compiler().string(), "-xc++", "-fpreprocessed", "-dD", "-E", "-P", "-w", "header"}, scratch.path());
        command.allowance = Allowance{.readable = {scratch.path()}};
        text = run(command).output;
        for (const std::string_view line : lines_of(text)) {
            const Names words = names_in(without_literals(line));
            const auto own = std::find_if(words.begin(), words.end(), is_the_checks_own);
            if (own != words.end()) return name_clash(*own, options.sources.main_file());
            const std::string_view rest =
                trim(words.contains("define") ? between(line, "define", "\n") : between(line, "undef", "\n"));
            const std::string_view name = rest.substr(0, rest.find_first_of(" \t("));
            const bool is_directive = trim(line).starts_with('#') || trim(line).starts_with("%:");
            const bool is_ordinary =
                std::any_of(name.begin(), name.end(), [](unsigned char c) { return std::islower(c) != 0; });
            if (is_directive && in_checks.contains(name) &&
                (is_ordinary || name.starts_with("CHECK") || name.starts_with("REQUIRE")))
                return name_clash(name, options.sources.main_file());
        }
    }
    return std::nullopt;
}

}  // namespace warpwise
