#include "course/edit.h"

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr std::string_view hunk_opening = "@@";

enum class Role { context, removed, added };

struct EditLine {
    Role role = Role::context;
    std::string_view text;  ///< without its sign or its mark
    bool is_marked = false;
    int number = 0;
};

struct Hunk {
    std::string file;
    int number = 0;
    std::vector<EditLine> lines;
    size_t first = 0, end = 0;  ///< the lines of the reference that it stands for, once it is placed
};

struct Edit {
    std::string comments;
    std::vector<Hunk> hunks;
};

using Lines = std::vector<std::string_view>;

[[noreturn]] void reject(const std::string& name, int number, const std::string& cause) {
    throw Error(name + ":" + std::to_string(number) + ": " + cause);
}

Hunk open_hunk(std::string_view line, const Files& reference, const std::string& name, int number) {
    const std::string file(trim(line.substr(hunk_opening.size())));
    if (reference.contains(file)) return {file, number};
    if (file.empty() && reference.size() == 1) return {reference.begin()->first, number};

    std::vector<std::string> openings;
    for (const auto& editable : reference) openings.push_back("`@@ " + editable.first + "`");
    reject(name, number, "a hunk must name an editable file: " + join(openings, " or "));
}

EditLine read_line(std::string_view line, const std::string& name, int number) {
    if (trim(line).empty()) return {.number = number};

    const char sign = line.front();
    if (sign != ' ' && sign != '-' && sign != '+')
        reject(name, number, "each line of a hunk must start with a space, - or +");
    const Role role = sign == '-' ? Role::removed : sign == '+' ? Role::added : Role::context;

    const size_t mark = line.find(line_mark);
    const bool is_marked = mark != std::string_view::npos;
    if (is_marked && role == Role::removed) reject(name, number, "a line that is removed cannot be marked");

    const std::string_view text = line.substr(0, mark);
    return {role, text.substr(1, text.find_last_not_of(" \t\r")), is_marked, number};
}

/// Blank lines at the end of a hunk only part it from the next.
void drop_final_blanks(Hunk& hunk) {
    const auto is_blank = [](const EditLine& line) {
        return line.role == Role::context && trim(line.text).empty() && !line.is_marked;
    };
    while (!hunk.lines.empty() && is_blank(hunk.lines.back())) hunk.lines.pop_back();
}

Edit parse_edit(std::string_view text, const Files& reference, const std::string& name) {
    Edit edit;
    int number = 0;
    for (const std::string_view line : lines_of(text)) {
        ++number;
        if (line.starts_with(hunk_opening)) {
            edit.hunks.push_back(open_hunk(line, reference, name, number));
        } else if (!edit.hunks.empty()) {
            edit.hunks.back().lines.push_back(read_line(line, name, number));
        } else if (trim(line).starts_with("//")) {
            edit.comments.append(trim(line)) += '\n';
        } else if (!trim(line).empty()) {
            reject(name, number, "only // comments may come before the first @@");
        }
    }
    if (edit.hunks.empty()) reject(name, std::max(number, 1), "there is no hunk; one opens with a line `@@`");

    for (Hunk& hunk : edit.hunks) drop_final_blanks(hunk);
    return edit;
}

/// A line that ends in three dots stands for any that starts so.
bool matches(std::string_view wanted, std::string_view line) {
    constexpr std::string_view dots = "...";
    return wanted.ends_with(dots) ? line.starts_with(wanted.substr(0, wanted.size() - dots.size())) : line == wanted;
}

/// How many of the wanted lines the file has in a row, from `start` on.
size_t matching_lines(const std::vector<EditLine>& wanted, const Lines& file, size_t start) {
    size_t count = 0;
    while (count < wanted.size() && start + count < file.size() &&
           matches(trim(wanted[count].text), trim(file[start + count])))
        ++count;
    return count;
}

void place(Hunk& hunk, const Lines& file, const std::string& name) {
    std::vector<EditLine> wanted = hunk.lines;
    std::erase_if(wanted, [](const EditLine& line) { return line.role == Role::added; });
    if (wanted.empty()) reject(name, hunk.number, "this hunk needs a context line or a removed line, to place it");

    size_t longest = 0;
    int places = 0;
    for (size_t start = 0; start < file.size(); ++start) {
        const size_t count = matching_lines(wanted, file, start);
        longest = std::max(longest, count);
        if (count < wanted.size()) continue;
        ++places;
        hunk.first = start;
        hunk.end = start + count;
    }

    const std::string source = "the reference's " + hunk.file;
    if (places == 0) {
        const EditLine& missing = wanted[longest];
        reject(name, missing.number,
               source + " has no line `" + std::string(trim(missing.text)) + "`" +
                   (longest > 0 ? " straight after this hunk's earlier lines" : ""));
    }
    if (places > 1) {
        reject(name, hunk.number,
               "this hunk matches " + source + " in " + std::to_string(places) + " places; give it more context");
    }
}

/// The hunks of one file, placed, from its top down.
std::vector<Hunk> hunks_for(const std::string& file_name, const Lines& file, const Edit& edit,
                            const std::string& name) {
    std::vector<Hunk> hunks = edit.hunks;
    std::erase_if(hunks, [&](const Hunk& hunk) { return hunk.file != file_name; });
    for (Hunk& hunk : hunks) place(hunk, file, name);

    std::stable_sort(hunks.begin(), hunks.end(), [](const Hunk& a, const Hunk& b) { return a.first < b.first; });
    for (size_t i = 1; i < hunks.size(); ++i) {
        if (hunks[i].first >= hunks[i - 1].end) continue;
        reject(name, hunks[i].number,
               "this hunk overlaps the one at line " + std::to_string(hunks[i - 1].number) + "; make them one");
    }
    return hunks;
}

std::string rewrite(const Lines& file, const std::vector<Hunk>& hunks) {
    std::string out;
    size_t next = 0;
    const auto copy_until = [&](size_t end) {
        for (; next < end; ++next) out.append(file[next]) += '\n';
    };

    for (const Hunk& hunk : hunks) {
        copy_until(hunk.first);
        for (const EditLine& line : hunk.lines) {
            const std::string_view text = line.role == Role::added ? line.text : file[next++];
            if (line.role == Role::removed) continue;
            out.append(text);
            if (line.is_marked) out.append("  ").append(line_mark);
            out += '\n';
        }
    }

    copy_until(file.size());
    return out;
}

}  // namespace

Files apply_edit(std::string_view edit, const Files& reference, const std::string& name) {
    const Edit parsed = parse_edit(edit, reference, name);

    Files edited;
    for (const auto& [file_name, text] : reference) {
        const Lines file = lines_of(text);
        const std::vector<Hunk> hunks = hunks_for(file_name, file, parsed, name);
        if (!hunks.empty()) edited[file_name] = rewrite(file, hunks);
    }

    edited[parsed.hunks.front().file].insert(0, parsed.comments);
    return edited;
}

}  // namespace warpwise
