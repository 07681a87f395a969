#include "classroom/flags.h"

#include <algorithm>

#include "support/text.h"

namespace warpwise {

void flag_timing(Standing& standing, const Ledger::Student& work) {
    if (work.is_newer_than_arrival) {
        standing.flags.emplace_back(
            "their files have changed since the worksheet was made, so they are held. Name a fresh one with "
            "--gradebook, or give the days in an adjustment whose action is late");
        standing.is_held = true;
    }

    if (work.has_added_files)
        standing.flags.push_back(
            "a file from a folder of yours was taken to have come with their last upload. Days late: " +
            std::to_string(standing.days_late) +
            ". If that is wrong, give the days in an adjustment whose action is late");
}

void flag_marks_without_work(std::vector<Standing>& standings, AdjustmentsById& adjustments) {
    const bool may_be_elsewhere =
        std::ranges::any_of(standings, [](const Standing& each) { return !each.is_listed || each.may_be_a_group; });
    for (Standing& standing : standings) {
        const std::vector<Adjustment>& theirs = adjustments[standing.student.id];
        const auto is_decided = [&](const std::string& name) {
            return std::ranges::any_of(theirs, [&](const Adjustment& each) {
                return (each.exercise == name || each.exercise.empty()) &&
                       (each.action == Adjustment::Action::override || each.action == Adjustment::Action::excuse);
            });
        };
        const auto has_marks = [](const Standing::Item& item) { return item.marks.earned > 0; };
        if (!standing.work.empty() || (theirs.empty() && std::ranges::none_of(standing.items, has_marks))) continue;

        std::vector<std::string> missing;
        for (Standing::Item& item : standing.items) {
            if (item.status.empty() || is_decided(item.name)) continue;
            missing.push_back(item.name);
            item.is_held = may_be_elsewhere;
        }

        if (missing.empty()) continue;
        standing.flags.push_back(
            "they have marks or an adjustment, but no files were found for " + join(missing, ", ") +
            (may_be_elsewhere ? ". They are held, since a group's work, or some that matches nobody, may be theirs: "
                                "say so in an adjustment whose action is work, or override those to 0"
                              : ""));
    }
}

void flag_work(Standing& standing, const Ledger::Student& work, const Ledger& ledger) {
    const auto falls_short = [](const Standing::Item& item) {
        return item.status != "passed" && item.status != "missing";
    };
    if (!work.misplaced_in.empty() && !work.has_added_files && std::ranges::any_of(standing.items, falls_short))
        standing.flags.emplace_back("a file of theirs that was not graded may be a better answer");

    for (Standing::Item& item : standing.items) {
        if (item.status == "unsupported") standing.flags.push_back(item.name + " uses what the emulator cannot judge");
        if (item.status != "missing" || (work.unplaced == 0 && work.misplaced_in.empty())) continue;
        standing.flags.push_back(item.name + " is missing, but some of their files could not be placed");
        item.is_held = work.hashes.empty() || !work.misplaced_in.empty();
    }

    for (const auto& [file, ambiguity] : work.ambiguities) standing.flags.push_back(ambiguity);
    for (const auto& [file, hash] : work.hashes) {
        if (!ledger.holds(hash))
            standing.flags.push_back("the ledger's copy of " + file + " is lost or damaged. Grade its download again");
    }
}

void flag_outdated_adjustments(std::vector<Standing>& standings, AdjustmentsById& adjustments, const Ledger& ledger) {
    for (Standing& standing : standings) {
        if (standing.work.empty()) continue;
        const Ledger::Student& work = ledger.students.at(standing.work);
        for (const Adjustment& line : adjustments[standing.student.id]) {
            const bool is_old_override = line.action == Adjustment::Action::override && work.came_later;
            const bool is_old_lateness = line.action == Adjustment::Action::late && work.has_resubmitted;
            if (is_old_override || is_old_lateness)
                standing.flags.push_back(
                    line.place + " applies to files that came in a later batch. See that it is still what you mean");
        }
    }
}

void flag_outdated_group_work(std::vector<Standing>& standings, const Ledger& ledger) {
    for (Standing& standing : standings) {
        if (!standing.may_be_a_group) continue;
        const Ledger::Student& work = ledger.students.at(standing.work);
        for (const auto& [id, other] : ledger.students) {
            const bool is_later_upload = other.person.name == work.person.name && other.last_upload > work.last_upload;
            if (!is_later_upload || other.hashes == work.hashes) continue;

            standing.flags.push_back(work.person.name + " has later files under the id " + id +
                                     ", so they are held. Give them those, in an adjustment whose action is work");
            standing.is_held = true;
        }
    }
}

}  // namespace warpwise
