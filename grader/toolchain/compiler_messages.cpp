#include "toolchain/compiler_messages.h"

#include <algorithm>

#include "support/text.h"

namespace warpwise {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr size_t most_errors = 3;
constexpr size_t most_notes = 2;
constexpr size_t longest_message = 600;

struct Line {
    std::string file;
    int number = 0;
    std::string_view rest;  ///< as in "error: expected ';'"
};

/// Splits "file:12:5: rest" from g++, or "file(12): rest" from nvcc.
std::optional<Line> split_line(std::string_view line) {
    for (const std::string_view opening : {"In file included from ", "                 from "}) {
        if (line.starts_with(opening)) line.remove_prefix(opening.size());
    }
    for (size_t at = line.find_first_of(":("); at != npos; at = line.find_first_of(":(", at + 1)) {
        size_t end = std::min(line.find_first_not_of("0123456789", at + 1), line.size());
        const std::optional<int> number = to_int(line.substr(at + 1, end - at - 1));
        const std::string_view tail = line.substr(end);
        if (!number || !(line[at] == '(' ? tail.starts_with("):") : tail.starts_with(':') || tail == ",")) continue;
        end = std::min(line.find_first_not_of("0123456789:),", end), line.size());
        return Line{std::string(line.substr(0, at)), *number, trim(line.substr(end))};
    }
    return std::nullopt;
}

/// Spells the library's types as a person would.
std::string simplified(std::string_view text) {
    std::string message = to_utf8(text);
    for (const auto& [from, to] :
         {std::pair{"std::__cxx11::", "std::"},
          {"std::basic_string<char, std::char_traits<char>, std::allocator<char> >", "std::string"},
          {"std::basic_string<char>", "std::string"},
          {" {aka 'std::string'}", ""},
          {"[abi:cxx11]", ""},
          {" [-fpermissive]", ""},
          {"when initialized here [-Wreorder]",
           "this list is not in the order in which the members are declared, which is the order in which they are "
           "initialised [-Wreorder]"}}) {
        message = replace_all(message, from, to);
    }
    for (size_t at = 0; (at = message.find(", std::allocator<")) != npos;) {
        size_t end = message.find('<', at) + 1;
        for (int depth = 1; end < message.size() && depth > 0; ++end)
            depth += message[end] == '<' ? 1 : message[end] == '>' ? -1 : 0;
        message.erase(at, end - at + (end < message.size() && message[end] == ' ' ? 1 : 0));
    }
    return message.size() > longest_message ? to_utf8(message.substr(0, message.rfind(' ', longest_message))) + " ..."
                                            : message;
}

std::string_view after_colon(std::string_view text) { return trim(between(text, ":", "\n")); }

void add_once(std::vector<Diagnostic>& list, Diagnostic diagnostic) {
    const auto same = [&](const Diagnostic& d) {
        return d.where.file == diagnostic.where.file && d.where.line == diagnostic.where.line &&
               (d.where.line > 0 || d.message == diagnostic.message);
    };
    if (list.size() < most_errors && std::none_of(list.begin(), list.end(), same))
        list.push_back(std::move(diagnostic));
}

/// An error in code that is not the author's, such as the checks, belongs to the declaration that it complains of.
void blame_note(Diagnostic& error, const SourceMap& sources) {
    if (!error.where.file.empty()) return;
    error.where = error.related.empty() ? sources.main_file() : error.related.front().where;
    if (!error.related.empty()) error.related.erase(error.related.begin());
}

/// For the few errors whose wording hides their cause.
std::string advice_for(const Diagnostic& error) {
    if (contains(error.message, "extended character") || contains(error.message, "stray '\\")) {
        return "This line has a character that only looks right, such as a curly quotation mark or a non-breaking "
               "space. They come with text pasted from a web page or a document. Type the line again.";
    }
    if (contains(error.message, "conversion from 'cudaStream_t'") && contains(error.where.source, "<<<"))
        return "The stream is the fourth value of a launch, after the bytes of shared memory: <<<blocks, threads, 0, "
               "stream>>>.";
    if (contains(error.message, "call to 'construct_at(")) {
        return "A container could not make an element from what this line gives it. If the type cannot be copied, hand "
               "the object over with std::move.";
    }
    return "";
}

}  // namespace

CompilerMessages read_compiler_messages(std::string_view log, const fs::path& folder, const SourceMap& sources) {
    std::vector<Diagnostic> all;
    std::optional<Location> led_there;
    constexpr size_t most_read = 50;
    for (const std::string_view text : lines_of(log)) {
        if (text.starts_with("ptxas error") || text.starts_with("nvlink error"))
            all.push_back({Kind::compile_error, {}, simplified(after_colon(text))});
        if (text.starts_with("ptxas ") && contains(text, "; error"))
            all.push_back({Kind::compile_error, {}, simplified(after_colon(text.substr(text.find("; error"))))});
        const std::optional<Line> line = split_line(text);
        if (!line || all.size() == most_read) continue;
        const bool is_error = line->rest.starts_with("error") || line->rest.starts_with("fatal error") ||
                              line->rest.starts_with("catastrophic error");
        const std::optional<Location> own = sources.locate(folder, line->file, line->number);
        if (is_error || line->rest.starts_with("warning")) {
            Diagnostic& added =
                all.emplace_back(Diagnostic{is_error ? Kind::compile_error : Kind::warning, own.value_or(Location{}),
                                            simplified(after_colon(line->rest))});
            if (!own && is_error) added.where = led_there.value_or(Location{});
            if (!own && is_error && !led_there && line->file.find('/') == npos) {
                const std::optional<Location> there = SourceMap().locate(folder, line->file, line->number);
                added.advice = "The error is in " + line->file + ", which uses your code" +
                               (there ? " as `" + std::string(trim(there->source)) + "`" : "") +
                               ". Check that your names, parameters and types are those that the task asks for.";
            }
        } else if (line->rest.starts_with("note")) {
            if (own && !all.empty() && all.back().related.size() < most_notes &&
                !contains(line->rest, "in expansion of macro")) {
                const bool same_line = own->file == all.back().where.file && own->line == all.back().where.line;
                const bool is_suggestion = contains(line->rest, "did you") || contains(line->rest, "suggest");
                if (is_suggestion) all.back().message += "\n" + simplified(after_colon(line->rest));
                if (!is_suggestion && !same_line)
                    all.back().related.push_back({*own, simplified(after_colon(line->rest))});
            } else if (own && !all.empty() && contains(line->rest, "in expansion of macro") &&
                       own->line != all.back().where.line) {
                all.back().related.push_back({*own, simplified(after_colon(line->rest))});
            }
        } else if (own) {
            led_there = own;
        }
    }
    CompilerMessages messages;
    for (Diagnostic& diagnostic : all) {
        if (diagnostic.kind == Kind::compile_error) blame_note(diagnostic, sources);
        if (diagnostic.advice.empty()) diagnostic.advice = advice_for(diagnostic);
        if (diagnostic.kind == Kind::compile_error || diagnostic.where.line > 0) {
            std::vector<Diagnostic>& list = diagnostic.kind == Kind::warning ? messages.warnings : messages.errors;
            add_once(list, std::move(diagnostic));
        }
    }
    return messages;
}

std::string_view first_undefined(std::string_view log) { return between(log, "undefined reference to `", "'"); }

std::vector<Diagnostic> read_linker_messages(std::string_view log, const SourceMap& sources) {
    std::vector<Diagnostic> errors;
    for (std::string_view text : lines_of(log)) {
        if (const size_t tool = text.find("ld: "); tool != npos) text.remove_prefix(tool + 4);
        const std::string missing = simplified(first_undefined(text));
        const std::string repeated = simplified(between(text, "multiple definition of `", "'"));
        if (missing.empty() && repeated.empty()) continue;
        const std::optional<Line> line =
            split_line(text.substr(0, text.find(missing.empty() ? "multiple definition" : "undefined reference")));
        const std::optional<Location> own = line ? sources.locate("/", line->file, line->number) : std::nullopt;
        Diagnostic error{Kind::compile_error, own.value_or(sources.main_file())};
        if (missing == "main") {
            error.message =
                "The program has no `main` function, so it has nowhere to start (the linker says: undefined "
                "reference).";
            error.advice = "Define `int main()`, in lower case and outside any namespace.";
        } else if (!missing.empty()) {
            error.message = "`" + missing + "` is used, but never defined (the linker says: undefined reference).";
            const bool from_c = contains(text, ".c:") || contains(text, ".f90:");
            error.advice = from_c
                               ? "C and Fortran find a function of C++ or CUDA only if that is declared `extern \"C\"`."
                               : "Define it, with exactly the name and the parameter types of its declaration.";
        } else {
            error.message = "`" + repeated + "` is defined more than once (the linker says: multiple definition).";
            error.advice =
                repeated == "main"
                    ? "Remove your `main`: the checks bring their own, and call your code."
                    : "Define it in one source file only. A header should only declare it, or else mark it `inline`.";
        }
        if (std::none_of(errors.begin(), errors.end(), [&](const Diagnostic& d) { return d.message == error.message; }))
            add_once(errors, error);
    }
    return errors;
}

}  // namespace warpwise
