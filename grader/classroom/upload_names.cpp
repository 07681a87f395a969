#include "classroom/upload_names.h"

#include <algorithm>
#include <cctype>

#include "classroom/names.h"
#include "support/text.h"

namespace warpwise {
namespace {

using Parts = std::vector<std::string_view>;

constexpr std::string_view time_shape = "_0000-00-00-00-00-00";

std::string joined(const Parts& parts, size_t from, size_t to, std::string_view separator) {
    return join({parts.begin() + static_cast<long>(from), parts.begin() + static_cast<long>(to)}, separator);
}

/// Of three numbers in a row, the first ends a group's name, as in Team_1, or the last begins a file's.
bool ends_group_name(const Parts& parts, size_t i) {
    if (i + 3 >= parts.size() || !is_digits(parts[i + 1]) || !is_digits(parts[i + 2])) return false;

    const std::string word = lower_case(std::string(parts[i - 1]));
    if (word.ends_with("team") || word.ends_with("group")) return true;

    // Otherwise go by the lengths: a group's number is shorter than a user's id, which is near an attachment's.
    const size_t group_digits = parts[i].size(), user_digits = parts[i + 1].size(),
                 attachment_digits = parts[i + 2].size();
    const bool fits_group = group_digits < user_digits && (group_digits <= 2 || user_digits > 4);
    const bool fits_attachment = user_digits <= attachment_digits && attachment_digits <= user_digits + 3;
    return word != "late" && fits_group && fits_attachment && parts[i + 2] != parts[i];
}

/// Where Blackboard's time begins, with its underscore.
size_t find_time(std::string_view name) {
    const auto fits = [](unsigned char c, unsigned char wanted) {
        return wanted == '0' ? std::isdigit(c) != 0 : c == wanted;
    };
    const auto found = std::search(name.begin(), name.end(), time_shape.begin(), time_shape.end(), fits);
    return found == name.end() ? name.npos : found - name.begin();
}

/// A receipt begins "Name: Ada Example (aexample)", in the instructor's language.
std::optional<Person> person_on_receipt(const std::string& receipt) {
    const std::string text = to_utf8(decode_text(receipt).value_or(""));
    const std::string_view line = trim(between(std::string_view(text).substr(0, text.find('\n')), ":", "\n"));
    const size_t bracket = line.rfind('(');
    if (bracket == line.npos || !line.ends_with(')')) return std::nullopt;
    return Person{std::string(line.substr(bracket + 1, line.size() - bracket - 2)),
                  std::string(trim(line.substr(0, bracket)))};
}

}  // namespace

std::optional<Origin> from_moodle(const std::string& name) {
    const size_t mark = name.find("_assignsubmission_");
    if (mark == name.npos || mark == 0) return std::nullopt;
    const std::string owner = name.substr(0, mark);
    const size_t before_id = owner.rfind('_');
    if (before_id != owner.npos && !is_digits(owner.substr(before_id + 1))) return std::nullopt;

    Origin origin{.students = {{owner.substr(before_id + 1), owner.substr(0, before_id)}},
                  .platform = Platform::moodle};
    const std::string file(between(between(name, "_assignsubmission_", "\n"), "_", "\n"));
    if (!file.empty()) origin.path = {file};
    return origin;
}

std::optional<Origin> from_canvas(const std::string& name) {
    const Parts parts = split(name, '_');
    const auto is_late = [&](size_t i) { return parts[i] == "LATE" || parts[i] == "late"; };
    for (size_t user = 1; user + 1 < parts.size(); ++user) {
        const bool is_anonymous = parts[user - 1] == "anon" && (user == 1 || (user == 2 && is_late(0)));
        const bool is_typed = user + 2 == parts.size() && (parts.back() == "text.html" || parts.back() == "link.html");
        const bool has_attachment = user + 2 < parts.size() && is_digits(parts[user + 1]);
        if (!(is_digits(parts[user]) || is_anonymous) || !(is_typed || has_attachment)) continue;
        if (!is_anonymous && ends_group_name(parts, user)) continue;

        const bool late = is_anonymous ? user == 2 : user > 1 && is_late(user - 1);
        return Origin{.students = {{std::string(parts[user]),
                                    is_anonymous ? "anonymous" : joined(parts, 0, late ? user - 1 : user, "_")}},
                      .path = {joined(parts, is_typed ? user + 1 : user + 2, parts.size(), "_")},
                      .platform = Platform::canvas,
                      .arrival = {.is_late = late},
                      .order = is_typed ? 0 : std::stoll(std::string(parts[user + 1]))};
    }
    return std::nullopt;
}

std::optional<Origin> from_brightspace(const std::string& name) {
    constexpr std::string_view dash = " - ";
    const std::string lines = replace_all(name, dash, "\n");
    const Parts parts = lines_of(lines);
    const Parts ids = parts.size() < 3 ? Parts() : split(parts[0], '-');
    if (ids.size() != 2 || !is_digits(ids[0]) || !is_digits(ids[1])) return std::nullopt;

    // A name may have a dash too. The time may be in a language that we cannot read, but it has a year.
    const auto has_year = [](std::string_view part) { return contains(part, "20"); };
    const size_t time = std::find_if(parts.begin() + 2, parts.end(), has_year) - parts.begin();
    if (time == parts.size()) return std::nullopt;

    const std::optional<Moment> at = read_moment(without_archive_ending(std::string(parts[time])));
    Origin origin{.students = {{std::string(ids[0]), joined(parts, 1, time, dash)}},
                  .platform = Platform::brightspace,
                  .arrival = {.at = at},
                  .order = at ? at->wall_seconds : 0,
                  .assignment = std::string(ids[1])};
    if (time + 1 < parts.size()) origin.path = {joined(parts, time + 1, parts.size(), dash)};
    return origin;
}

bool is_receipt(const std::string& name) {
    const size_t time = find_time(name);
    return time != name.npos && name.substr(time + time_shape.size()) == ".txt";
}

BlackboardNames::BlackboardNames(const std::map<std::string, std::string>& files, const std::set<std::string>& known) {
    std::map<std::string, std::string> stems;  // TITLE_USER, by the same with the word for an attempt
    for (const auto& [name, contents] : files) {
        const size_t time = find_time(name);
        if (time == name.npos) continue;
        const std::string before = name.substr(0, time);
        const std::string stem = before.substr(0, before.rfind('_'));
        const std::optional<Person> named = is_receipt(name) ? person_on_receipt(contents) : std::nullopt;
        if (named && stem.ends_with("_" + named->id)) people_[before] = *named;
        if (before.ends_with("_attempt") && contains(stem, "_")) stems[before] = stem;
    }
    if (stems.empty()) return;

    // With no receipt, the title is what all the names have in common.
    const std::string& first = stems.begin()->second;
    const auto differs = std::ranges::mismatch(first, stems.rbegin()->second).in1;
    size_t title = first.rfind('_', differs - first.begin() - 1);
    for (const auto& [before, person] : people_) title = before.rfind('_') - person.id.size() - 1;

    for (const auto& [before, stem] : stems) {
        size_t end = title < stem.size() && stem[title] == '_' ? title : stem.rfind('_');

        // A few names may have the start of a username in common too.
        for (size_t earlier = stem.find('_'); earlier < end; earlier = stem.find('_', earlier + 1)) {
            if (known.contains(lower_case(stem.substr(earlier + 1)))) end = earlier;
        }
        const std::string user = stem.substr(end + 1);
        people_.try_emplace(before, Person{user, user});
    }
}

std::optional<Origin> BlackboardNames::read(const std::string& name) const {
    const size_t time = find_time(name);
    const auto person = time == name.npos ? people_.end() : people_.find(name.substr(0, time));
    if (person == people_.end()) return std::nullopt;

    const std::optional<Moment> at = read_moment(name.substr(time + 1, time_shape.size() - 1));
    return Origin{.students = {person->second},
                  .path = {name.substr(std::min(name.size(), time + time_shape.size() + 1))},
                  .platform = Platform::blackboard,
                  .arrival = {.at = at},
                  .order = at ? at->wall_seconds : 0,
                  .is_receipt = is_receipt(name),
                  .assignment = name.substr(0, name.rfind("_" + person->second.id + "_", time - 1))};
}

}  // namespace warpwise
