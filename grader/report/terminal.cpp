#include "report/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "report/comparison.h"
#include "report/speed.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr size_t most_output_lines = 12;
constexpr size_t longest_line = 200;
constexpr size_t most_warnings = 3;
constexpr size_t narrowest_paragraph = 20;

bool is_utf8_continuation(char byte) { return (byte & 0xC0) == 0x80; }

std::string status_mark(CheckStatus status, const Style& style) {
    if (status == CheckStatus::passed) return style.good(" ✓");
    return status == CheckStatus::failed ? style.bad(" ✗") : style.dim(" -");
}

std::string clipped(std::string_view line) {
    size_t end = std::min(line.size(), longest_line);
    while (end < line.size() && end > 0 && is_utf8_continuation(line[end])) --end;
    return printable(line.substr(0, end)) + (end < line.size() ? "..." : "");
}

std::string address_of(const Location& where) {
    return printable(where.file) + (where.line > 0 ? ":" + std::to_string(where.line) : "");
}

std::string quote(const Location& where, const Style& style) {
    if (trim(where.source).empty()) return "";
    return style.dim(fmt::format("{:>7} | ", where.line)) + clipped(trim(where.source)) + "\n";
}

std::string render_output(const Check& check, const Style& style) {
    const std::vector<std::string_view> lines = lines_of(check.output);
    std::string out = style.dim("      Your code printed:") + "\n";
    for (size_t i = 0; i < std::min(lines.size(), most_output_lines); ++i)
        out += style.dim("      > ") + clipped(lines[i]) + "\n";
    return lines.size() > most_output_lines ? out + style.dim("      > ... and more") + "\n" : out;
}

std::string render_checks(const Result& result, const Style& style) {
    const auto find = [&](auto condition) {
        return std::find_if(result.checks.begin(), result.checks.end(), condition);
    };
    auto with_output = find([](const Check& c) { return c.status == CheckStatus::failed && !c.output.empty(); });
    if (with_output == result.checks.end()) with_output = find([](const Check& c) { return !c.output.empty(); });

    std::string out;
    std::set<std::string> messages_shown;
    for (auto check = result.checks.begin(); check != result.checks.end(); ++check) {
        const std::string name = printable(check->name);
        if (check->status == CheckStatus::passed) out += "  " + style.good("✓") + " " + name + "\n";
        if (check->status == CheckStatus::failed) out += "  " + style.bad("✗") + " " + style.bold(name) + "\n";
        if (check->status == CheckStatus::skipped) out += style.dim("  - " + name) + "\n";

        if (!check->message.empty() && messages_shown.insert(check->message).second) {
            out += style.paragraph(check->message, 6);
        } else if (check->status == CheckStatus::failed) {
            out += style.dim("      for the same reason as above") + "\n";
        }
        out += render_speed(*check, style, 6);
        if (check == with_output) out += render_output(*check, style);
    }
    return out;
}

}  // namespace

std::string render_verdict(const Result& result, const Style& style) {
    const std::string points = fmt::format("{} of {} points", result.score, result.max_score);
    switch (result.status) {
        case Status::passed: return style.good("Passed") + ", " + points + speed_in_brief(result);
        case Status::failed: return style.bad("Not passed yet") + ", " + points + speed_in_brief(result);
        case Status::compile_error: return style.bad("Does not compile");
        case Status::crashed: return style.bad("Crashed") + ", " + points;
        case Status::timeout: return style.bad("Ran out of time") + ", " + points;
        case Status::missing: return style.bad("Nothing to check");
        case Status::unsupported:
            return style.caution("Not graded") + ": the emulator cannot judge this answer, so a person should look";
    }
    return "";
}

std::string Style::link(const std::string& text, const std::filesystem::path& file) const {
    if (!colour) return printable(text);
    std::string address = "file://";
    for (const char c : std::filesystem::absolute(file).string()) {
        const bool is_plain = std::isalnum(static_cast<unsigned char>(c)) != 0 || contains("/-_.", {&c, 1});
        address += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }

    // OSC 8, the terminal's escape sequence for a hyperlink.
    return "\033]8;;" + address + "\033\\" + paint("4", printable(text)) + "\033]8;;\033\\";
}

std::string Style::paragraph(const std::string& text, size_t indent) const {
    std::string out;
    const std::string clean = printable(text);
    const size_t room = std::max<size_t>(width, indent + narrowest_paragraph) - indent;

    for (std::string_view line : lines_of(clean)) {
        while (line.size() > room && !line.starts_with(' ')) {
            size_t cut = line.rfind(' ', room);
            if (cut == std::string_view::npos) cut = line.find(' ');
            if (cut == std::string_view::npos) break;
            out.append(indent, ' ').append(line.substr(0, cut)) += '\n';
            line = trim(line.substr(cut));
        }
        out.append(line.empty() ? 0 : indent, ' ').append(line) += '\n';
    }
    return out;
}

std::string render(const Diagnostic& diagnostic, const Style& style, bool is_warning) {
    const bool gentle = is_warning || diagnostic.kind == Kind::unsupported;
    const std::string name(name_of(diagnostic.kind));
    const std::string kind = is_warning && diagnostic.kind != Kind::warning ? "warning (" + name + ")" : name;

    std::string out = diagnostic.where.file.empty()
                          ? ""
                          : style.bold(style.link(address_of(diagnostic.where), diagnostic.where.file)) + ": ";
    out += (gentle ? style.caution(kind) : style.bad(kind)) + "\n" + quote(diagnostic.where, style);
    out += style.paragraph(diagnostic.message, 2);

    for (const Diagnostic::Related& other : diagnostic.related) {
        out += style.paragraph(address_of(other.where) + ": " + other.message, 2) + quote(other.where, style);
    }
    return diagnostic.advice.empty() ? out : out + style.paragraph("Try this: " + diagnostic.advice, 2);
}

std::string render(const std::vector<Diagnostic>& diagnostics, const Style& style) {
    std::string out;
    for (const Diagnostic& diagnostic : diagnostics) out += "\n" + render(diagnostic, style);
    return out.empty()
               ? ""
               : out + style.dim("  More: warpwise explain " + std::string(name_of(diagnostics.front().kind))) + "\n";
}

std::string render(const Result& result, const Style& style, bool by_line) {
    std::string where;
    if (result.backend == "gpu") where = "on the emulator and " + result.device;
    if (result.backend == "emulator")
        where = result.engine == "ptx" ? "on the emulator's PTX engine" : "on the emulator";
    std::string out = style.bold(result.id) + ": " + printable(result.title) +
                      (where.empty() ? "" : style.dim(" (" + where + ")")) + "\n";

    if (result.status != Status::compile_error && result.status != Status::missing)
        out += "\n" + render_checks(result, style);
    out += render(result.diagnostics, style);
    for (size_t i = 0; i < result.warnings.size(); ++i) {
        if (i < most_warnings || result.warnings[i].kind == Kind::unlaunched_kernel)
            out += "\n" + render(result.warnings[i], style, true);
    }

    if (!result.counted.empty() && (by_line || result.status == Status::passed))
        out += "\n" + render_counts(result, style, by_line);

    out += "\n";
    for (const std::string& note : notes_of(result)) out += style.paragraph(note, 0);
    return out + render_verdict(result, style) + ".\n";
}

std::string render_next_step(const Result& result, const Style& style) {
    std::string marks;
    const Check* failed = nullptr;
    for (const Check& check : result.checks) {
        marks += status_mark(check.status, style);
        if (failed == nullptr && check.status == CheckStatus::failed) failed = &check;
    }
    std::string out = result.status == Status::compile_error || result.status == Status::missing
                          ? ""
                          : style.dim("Checks") + marks + "\n";

    if (failed != nullptr) {
        out += style.bad("✗") + " " + style.bold(printable(failed->name)) + "\n" + style.paragraph(failed->message, 2);
        if (!failed->output.empty()) out += render_output(*failed, style);
    }
    for (const Check& check : result.checks) {
        if (failed == nullptr && result.status == Status::passed && check.kind == CheckKind::speed)
            out += style.paragraph("Speed: " + check.message, 0);
        out += render_speed(check, style, 0);
    }
    if (result.status == Status::passed && !result.counted.empty()) out += "\n" + render_counts(result, style, false);

    if (!result.diagnostics.empty()) {
        out += render(std::vector{result.diagnostics.front()}, style).substr(out.empty() ? 1 : 0);
    } else if (!result.warnings.empty()) {
        out += "\n" + render(result.warnings.front(), style, true);
    }
    for (const std::string& note : notes_of(result)) out += style.paragraph(note, 0);
    return out;
}

std::string render_summary(const Result& result, const Style& style) {
    return fmt::format("{:<24} {}\n", result.id, render_verdict(result, style));
}

}  // namespace warpwise
