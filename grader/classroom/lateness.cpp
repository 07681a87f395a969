#include "classroom/lateness.h"

#include <algorithm>
#include <cmath>

#include "classroom/enrolment.h"
#include "report/json.h"
#include "support/error.h"

namespace warpwise {
namespace {

constexpr double forfeit_percent = 1e6;  // enough to take all the marks, and any bonus

std::string days_text(int days) { return std::to_string(days) + (days == 1 ? " day" : " days"); }

/// By the student's id. Moodle gives a student another id in each assignment, so an email is asked first.
std::map<std::string, int> free_days_spent(const LatePolicy& policy, const fs::path& folder,
                                           std::vector<Standing>& standings, std::vector<std::string>& warnings) {
    const bool are_ids_stable =
        std::ranges::none_of(standings, [](const Standing& each) { return each.platform == Platform::moodle; });

    std::map<std::string, int> spent;
    for (const std::string& earlier : policy.earlier) {
        const fs::path file = folder / earlier / "results.json";
        if (!fs::exists(file))
            throw Error("the assignment's `earlier` names " + earlier + ", but there is no " + display_path(file) +
                        ". Keep the term's folders of results side by side.");
        const Json results = Json::parse(read_file(file), nullptr, false);
        if (!results.is_object() || !results.contains("students"))
            throw Error(display_path(file) + " is damaged. Run `grade` on its folder again.");

        for (const Json& earlier_entry : results["students"]) {
            const int days = earlier_entry.value("late_days_used", 0);
            const Standing* standing = nullptr;
            for (const char* key : {"email", are_ids_stable ? "id" : "name"}) {
                if (days > 0 && standing == nullptr && !earlier_entry.value(key, "").empty())
                    standing = student_called(standings, earlier_entry.value(key, ""), display_path(file));
            }

            if (standing != nullptr) spent[standing->student.id] += days;
            if (standing == nullptr && days > 0 && !are_ids_stable)
                warnings.push_back(earlier_entry.value("name", "") + " used late days in " + earlier +
                                   ", but cannot be found in this class");
        }
    }
    return spent;
}

int days_in(int64_t seconds, const LatePolicy& policy) {
    // Work that is due at 23:59 is on time for the whole of that minute.
    constexpr int64_t rest_of_minute = 59;
    const int64_t allowed = policy.due.wall_seconds % 60 == 0 ? rest_of_minute : 0;
    if (static_cast<double>(seconds - allowed) <= policy.grace_minutes * 60) return 0;
    return static_cast<int>((seconds - allowed + seconds_per_day - 1) / seconds_per_day);
}

int days_late(Standing& standing, const LatePolicy& policy, const std::optional<Moment>& extension) {
    const Arrival& arrival = standing.arrival;
    if (arrival.at) return days_in(seconds_after(extension.value_or(policy.due), *arrival.at), policy);
    if (arrival.seconds_late)
        return days_in(*arrival.seconds_late - (extension ? seconds_after(policy.due, *extension) : 0), policy);

    const std::string advice = ". If that is wrong, give the days in an adjustment whose action is late";
    if (arrival.is_late) {
        standing.flags.push_back(
            std::string(name_of(standing.platform)) + " says that they were late, but not by how much, so " +
            (extension ? "they were taken to be within their extension" : "one day was charged") + advice);
        return extension ? 0 : 1;
    }
    if (standing.platform == Platform::moodle || standing.platform == Platform::brightspace) {
        standing.flags.push_back("nothing says when their work came, so it was taken to be on time" +
                                 (standing.platform == Platform::moodle ? ". A fresh worksheet would say" : advice));
    }
    return 0;
}

/// Nothing if they were on time.
std::optional<Adjustment> charge(Standing& standing, const LatePolicy& policy, int free_days_left) {
    const int days = standing.days_late;
    if (days == 0) return std::nullopt;

    Adjustment cost{.action = Adjustment::Action::late, .is_percentage = true, .reason = days_text(days) + " late"};
    if (standing.arrival.at)
        cost.reason +=
            " (handed in " + moment_text(*standing.arrival.at) + (standing.arrival.at->utc_offset == 0 ? " UTC)" : ")");
    if (policy.most_days && days > *policy.most_days) {
        standing.flags.push_back(cost.reason + ", so it earns nothing");
        cost.value = forfeit_percent;
        cost.reason += ", and the limit is " + days_text(*policy.most_days);
        return cost;
    }

    standing.free_days_used = std::min(days, free_days_left);
    cost.value = (days - standing.free_days_used) * policy.penalty;
    if (standing.free_days_used > 0)
        cost.reason += ". That used " + std::to_string(standing.free_days_used) + " of your late days, and leaves " +
                       std::to_string(free_days_left - standing.free_days_used);
    return cost;
}

}  // namespace

void charge_for_lateness(const LatePolicy& policy, const fs::path& folder, std::vector<Standing>& standings,
                         std::map<std::string, std::vector<Adjustment>>& adjustments,
                         std::vector<std::string>& warnings) {
    std::map<std::string, std::optional<Moment>> extensions;
    for (const auto& [called, until] : policy.extensions) {
        const Standing* standing = student_called(standings, called, "the assignment's extensions");
        if (standing != nullptr) extensions[standing->student.id] = until;
        if (standing == nullptr)
            warnings.push_back("the extension for " + called +
                               " was not applied: nobody in the class has that id, email or name");
    }

    std::map<std::string, int> spent = free_days_spent(policy, folder, standings, warnings);
    for (Standing& standing : standings) {
        const std::string& id = standing.student.id;
        std::vector<Adjustment>& theirs = adjustments[id];
        if (const auto given = std::ranges::find(theirs, Adjustment::Action::late, &Adjustment::action);
            given != theirs.end()) {
            standing.days_late = static_cast<int>(std::ceil(given->value));
            standing.are_days_given = true;
            standing.arrival.at.reset();
            theirs.erase(given);
        } else if (!standing.work.empty()) {
            standing.days_late = days_late(standing, policy, extensions[id]);
        }
        standing.arrival.is_late = standing.days_late > 0;

        // Nobody pays late days for work that is excused.
        const auto is_excusal = [](const Adjustment& each) {
            return each.action == Adjustment::Action::excuse && each.exercise.empty();
        };
        if (std::ranges::any_of(theirs, is_excusal)) continue;
        if (const std::optional<Adjustment> cost = charge(standing, policy, std::max(0, policy.free_days - spent[id])))
            theirs.push_back(*cost);
    }
}

}  // namespace warpwise
