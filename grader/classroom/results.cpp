#include "classroom/results.h"

#include <algorithm>

#include "classroom/flags.h"
#include "classroom/lateness.h"
#include "grading/score.h"
#include "report/speed.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr size_t longest_fault_shown = 400;

Standing::Item item_of(const Json& verdict, const Assignment& assignment) {
    const Result result = scores_of(verdict);
    const auto failed = std::ranges::find(result.checks, CheckStatus::failed, &Check::status);
    std::string mistake = failed != result.checks.end() ? failed->name : "";
    if (!verdict["diagnostics"].empty()) mistake = verdict["diagnostics"][0].value("kind", "");

    return {.name = result.id,
            .status = verdict["status"],
            .mistake = mistake,
            .marks = marks_for(assignment, result),
            .is_held =
                verdict["status"] == "not-graded" || verdict["status"] == "unsupported" || verdict.contains("killed"),
            .medal = medal_words(measured_medal(result), estimated_medal(result))};
}

/// What the class's verdicts were made with.
struct Provenance {
    std::set<std::string> sandboxes;
    std::set<std::string> cards;
    size_t inherited = 0;

    void add(const Json& verdict) {
        if (verdict.contains("sandbox")) sandboxes.insert(verdict.value("sandbox", ""));
        if (verdict.contains("device")) cards.insert(verdict.value("device", ""));
        inherited += verdict.contains("inherited") ? 1 : 0;
    }
};

void warn_of_unmarked(Summary& summary) {
    std::map<std::string, size_t> waiting;
    for (const Standing& standing : summary.standings) {
        for (const Standing::Item& item : standing.items) {
            if (item.status.empty() && item.is_held && standing.is_held) ++waiting[item.name];
        }
    }
    for (const auto& [part, count] : waiting)
        summary.warnings.push_back("students held until " + part + " is marked: " + std::to_string(count) +
                                   ". Give the marks with --marks");
}

}  // namespace

Json verdict_for(const Standing& standing, const Exercise& exercise, const Ledger& ledger, const Marking& marking) {
    Result blank{.id = exercise.id, .status = Status::missing, .checks = exercise.checks};
    if (standing.work.empty()) {
        blank.checks.insert(blank.checks.end(), exercise.hidden_checks.begin(), exercise.hidden_checks.end());
        add_up(blank);
        return blank;
    }

    const Job job = marking.job_for(ledger.students.at(standing.work), exercise);
    Json verdict = marking.verdict(job);
    if (!verdict.is_null()) return verdict;

    verdict = blank;
    verdict.update({{"status", "not-graded"},
                    {"review", "not graded: " + marking.fault(job).substr(0, longest_fault_shown)},
                    {"feedback", exercise.id + " has not been graded yet, through no fault of yours.\n"}});
    return verdict;
}

Summary sum_up(const Ledger& ledger, const Marking& marking, const Records& records) {
    const Assignment& assignment = marking.assignment();
    Summary summary{.standings = records.enrolled(ledger), .warnings = records.warnings};
    Provenance provenance;
    for (Standing& standing : summary.standings) {
        for (const Exercise& exercise : assignment.exercises) {
            const Json verdict = verdict_for(standing, exercise, ledger, marking);
            provenance.add(verdict);
            standing.items.push_back(item_of(verdict, assignment));
            if (verdict.contains("review")) standing.flags.push_back(exercise.id + ": " + verdict.value("review", ""));
            summary.faults += verdict["status"] == "not-graded" ? 1 : 0;
        }
        if (!standing.work.empty()) flag_work(standing, ledger.students.at(standing.work), ledger);
    }

    add_parts(assignment, records.marks, summary.standings, summary.warnings);
    auto adjustments = assign_adjustments(records.adjustments, summary.standings, summary.warnings);
    flag_marks_without_work(summary.standings, adjustments);
    flag_outdated_adjustments(summary.standings, adjustments, ledger);
    flag_outdated_group_work(summary.standings, ledger);

    if (assignment.late) {
        charge_for_lateness(*assignment.late, (ledger.out() / "").parent_path().parent_path(), summary.standings,
                            adjustments, summary.warnings);
        for (Standing& standing : summary.standings) {
            if (!standing.work.empty() && !standing.are_days_given)
                flag_timing(standing, ledger.students.at(standing.work));
        }
    }

    for (Standing& standing : summary.standings) add_up_with_adjustments(standing, adjustments[standing.student.id]);
    warn_of_unmarked(summary);

    summary.sandbox = join({provenance.sandboxes.begin(), provenance.sandboxes.end()}, ", ");
    if (ledger.assignments.size() > 1)
        summary.warnings.push_back("the downloads are of more than one assignment: " +
                                   join({ledger.assignments.begin(), ledger.assignments.end()}, ", ") +
                                   ". To undo the last, copy class-before.json over class.json in .ledger/, and run "
                                   "`grade` again with no download");
    if (provenance.cards.size() > 1)
        summary.warnings.push_back("the class was timed on more than one card: " +
                                   join({provenance.cards.begin(), provenance.cards.end()}, ", "));
    if (provenance.inherited > 0)
        summary.warnings.push_back(
            "verdicts kept from an earlier version of Warpwise: " + std::to_string(provenance.inherited) +
            ". --regrade all would grade them by today's checks");
    return summary;
}

}  // namespace warpwise
