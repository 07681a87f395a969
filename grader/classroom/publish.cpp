#include "classroom/publish.h"

#include <fmt/core.h>

#include <algorithm>

#include "classroom/archives.h"
#include "classroom/feedback.h"
#include "classroom/names.h"
#include "classroom/overview.h"
#include "support/text.h"

namespace warpwise {
namespace {

void write_if_changed(const fs::path& path, const std::string& contents) {
    if (!fs::exists(path) || read_file(path) != contents) write_file(path, contents);
}

Json marks_json(const Standing::Item& item) {
    return {{"marks", item.marks.earned},
            {"max_marks", item.marks.possible},
            {"held", item.is_held},
            {"excused", item.is_excused}};
}

Json student_json(const Standing& standing) {
    Json json = {{"id", standing.student.id},
                 {"name", standing.student.name},
                 {"email", standing.student.email},
                 {"folder", folder_name(standing.student.id)},
                 {"score", standing.total.earned},
                 {"max_score", standing.total.possible},
                 {"handed_in", !standing.work.empty()},
                 {"held", standing.is_held},
                 {"excused", standing.is_excused},
                 {"late", standing.arrival.is_late},
                 {"days_late", standing.days_late},
                 {"late_days_used", standing.free_days_used},
                 {"review", standing.flags},
                 {"adjustments", standing.adjustments},
                 {"comments", standing.comments},
                 {"parts", Json::object()}};
    for (const Standing::Item& item : standing.items) {
        if (item.status.empty()) json["parts"][item.name] = marks_json(item);
    }
    return json;
}

/// A team's members share one page, which says nothing of any one of them.
Standing as_team(const Standing& member, const Person& team, const std::vector<Marks>& marks) {
    Standing standing{.student = team, .work = member.work};
    for (size_t i = 0; i < marks.size(); ++i)
        standing.items.push_back({.name = member.items[i].name, .marks = marks[i]});
    add_up_with_adjustments(standing, {});
    return standing;
}

class StudentWriter {
public:
    StudentWriter(const Ledger& ledger, const Marking& marking) : ledger_(ledger), marking_(marking) {}

    /// Writes the student's own folder, and returns their entry in results.json as text, which is a tenth the size.
    std::string write(const Standing& standing) {
        const Assignment& assignment = marking_.assignment();
        Json verdicts = Json::array();
        std::vector<std::string> explanations;
        std::vector<Marks> unadjusted;
        for (size_t i = 0; i < assignment.exercises.size(); ++i) {
            Json verdict = verdict_for(standing, assignment.exercises[i], ledger_, marking_);
            const Result result = scores_of(verdict);
            const bool is_judged = !standing.items[i].is_held && verdict["status"] != "missing";
            if (!standing.work.empty())
                explanations.push_back(verdict.value("feedback", "") +
                                       (is_judged ? explain_marks(assignment, result) : ""));
            unadjusted.push_back(marks_for(assignment, result));

            verdict.erase("feedback");
            verdict.update(marks_json(standing.items[i]));
            verdicts.push_back(std::move(verdict));
        }

        const fs::path folder = ledger_.out() / "students" / folder_name(standing.student.id);
        const Feedback feedback = feedback_for(standing, assignment.title, explanations);
        write_if_changed(folder / "feedback.txt", feedback.text);
        write_if_changed(folder / "feedback.html", feedback.page);

        if (!standing.work.empty()) {
            const Ledger::Student& work = ledger_.students.at(standing.work);
            write_sources(work, folder);
            const Feedback sent = standing.is_in_team ? feedback_for(as_team(standing, work.person, unadjusted),
                                                                     assignment.title, explanations)
                                                      : feedback;
            const auto file = returned_file(sent, work.person, work.platform, work.last_upload);
            if (file && !standing.is_held) returned.insert(*file);
            if (!file && !standing.is_held) not_returned.push_back(standing.student.id);
        }

        Json entry = student_json(standing);
        entry["exercises"] = std::move(verdicts);
        return one_line(entry);
    }

    Files returned;
    std::vector<std::string> not_returned;  ///< the ids of those for whose feedback the platform has no name

private:
    void write_sources(const Ledger::Student& work, const fs::path& folder) const {
        std::set<std::string> names;  // two exercises may have a file of one name
        for (const Exercise& exercise : marking_.assignment().exercises) {
            for (const auto& [file, hash] : marking_.job_for(work, exercise).hashes) {
                const bool is_taken = !names.insert(file).second;
                if (ledger_.holds(hash))
                    write_if_changed(is_taken ? folder / exercise.id / file : folder / file, ledger_.contents(hash));
            }
        }
    }

    const Ledger& ledger_;
    const Marking& marking_;
};

std::string grades_csv(const std::vector<Standing>& standings) {
    std::vector<std::string> cells{"id", "name", "score", "max_score"};
    for (const Standing::Item& item : standings.front().items) cells.push_back(item.name);
    cells.insert(cells.end(), {"late", "adjustments", "review"});
    std::string out = csv_line(cells);

    const auto cell = [](const auto& marked, const Marks& marks) {
        if (marked.is_excused) return std::string("EX");
        return marked.is_held ? "" : marks_text(marks.earned);
    };
    for (const Standing& standing : standings) {
        cells = {standing.student.id, standing.student.name, cell(standing, standing.total),
                 marks_text(standing.total.possible)};
        for (const Standing::Item& item : standing.items) cells.push_back(cell(item, item.marks));

        std::vector<std::string> flags = standing.flags;
        if (standing.work.empty()) flags.insert(flags.begin(), "handed in nothing");
        cells.insert(cells.end(),
                     {standing.arrival.is_late ? "late" : "", join(standing.adjustments, "; "), join(flags, "; ")});
        out += csv_line(cells);
    }
    return out;
}

std::string results_json(const Summary& summary, const Ledger& ledger, const Marking& marking,
                         const std::vector<std::string>& students) {
    Json unmatched = Json::array();
    for (const auto& [path, why] : ledger.unmatched) unmatched.push_back(path);
    std::string document = one_line({{"format", json_format},
                                     {"seed", ledger.settings.seed},
                                     {"title", marking.assignment().title},
                                     {"course_version", marking.course().version()},
                                     {"backend", ledger.settings.backend},
                                     {"sandbox", summary.sandbox},
                                     {"warnings", summary.warnings},
                                     {"unmatched", unmatched},
                                     {"why_unmatched", ledger.unmatched}});

    // The students' entries are text already, so they go in where the closing brace was.
    document.back() = ',';
    return document + "\n\"students\":[\n" + join(students, ",\n") + "\n]}\n";
}

void write_gradebook(Summary& summary, Ledger& ledger, const Records& records, bool overwrites) {
    const fs::path file = ledger.out() / "gradebook.csv";
    if (!records.gradebook) return void(fs::remove(file));

    const Gradebook::Upload upload = records.gradebook->upload(summary.standings, ledger.uploads, overwrites);
    ledger.save();
    write_file(file, upload.csv);
    summary.notes.push_back(upload.note);
    if (upload.needs_fresh_worksheet) {
        summary.warnings.emplace_back(
            "scores have changed since gradebook.csv was first made from this worksheet. If you uploaded that, Moodle "
            "will skip these rows: download a fresh worksheet, and name it with --gradebook");
    }
}

void note_changes(const Ledger& ledger, Summary& summary) {
    const Json before = ledger.fetch("scores.json");
    std::map<std::string, std::string> now;
    for (const Standing& standing : summary.standings) {
        const std::string& id = standing.student.id;
        now[id] = score_text(standing, standing.total);
        if (before.contains(id) && before[id] != now[id])
            summary.changes.push_back(fmt::format("{}: was {}, and is {}", id, before.value(id, ""), now[id]));
    }
    ledger.store("scores.json", now);
}

}  // namespace

void publish(Summary& summary, Ledger& ledger, const Marking& marking, const Records& records, bool overwrites) {
    write_gradebook(summary, ledger, records, overwrites);

    StudentWriter writer(ledger, marking);
    std::vector<std::string> students;
    students.reserve(summary.standings.size());
    for (const Standing& standing : summary.standings) students.push_back(writer.write(standing));

    if (writer.returned.empty()) {
        fs::remove(ledger.out() / "feedback.zip");
    } else {
        write_zip(ledger.out() / "feedback.zip", writer.returned);
        summary.notes.push_back(fmt::format("feedback.zip has feedback on {} submission{}, to upload.",
                                            writer.returned.size(), writer.returned.size() == 1 ? "" : "s"));
        if (!writer.not_returned.empty())
            summary.notes.push_back("It cannot carry the feedback of these, which is in students/: " +
                                    join(writer.not_returned, ", "));
    }

    write_file(ledger.out() / "results.json", results_json(summary, ledger, marking, students));
    write_file(ledger.out() / "grades.csv", grades_csv(summary.standings));
    write_file(ledger.out() / "index.html", render_overview(summary, marking.assignment(), ledger.unmatched));
    note_changes(ledger, summary);
}

}  // namespace warpwise
