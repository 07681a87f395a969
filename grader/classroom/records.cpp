#include "classroom/records.h"

#include "classroom/enrolment.h"
#include "support/error.h"
#include "support/sha256.h"
#include "support/text.h"

namespace warpwise {

void take_input(Ledger& ledger, const std::string& flag, const fs::path& file) {
    const Ledger::Input input{flag, to_utf8(fs::absolute(file).lexically_normal().string()),
                              ledger.keep(read_file(file))};
    std::erase_if(ledger.inputs, [&](const Ledger::Input& other) {
        const bool has_moved = fs::path(other.path).filename() == file.filename() && !fs::exists(other.path);
        return other.flag == flag &&
               (flag != "marks" || other.path == input.path || other.hash == input.hash || has_moved);
    });
    ledger.inputs.push_back(input);

    if (flag != "gradebook" || ledger.uploads.export_hash == input.hash) return;
    ledger.uploads.export_hash = input.hash;
    ledger.uploads.since_export.clear();
}

Records::Records(const Ledger& ledger, const Assignment& assignment, bool has_new_gradebook) {
    for (const Ledger::Input& input : ledger.inputs) {
        if (input.flag == "assignment" && !ledger.settings.exercises.empty()) continue;
        const std::string bytes = ledger.contents(input);
        const std::string name = display_path(input.path);

        // The same name may by now be that of next week's file, so an edit is never taken unasked.
        if (fs::is_regular_file(input.path) && sha256(read_file(input.path)) != input.hash)
            warnings.push_back(
                name + " has been edited since it was read, and the old version was used. To use the new, add --" +
                input.flag + " " + name);

        if (input.flag == "adjustments") adjustments = read_adjustments(bytes, name, assignment);
        if (input.flag == "roster") roster.emplace(bytes, name, "");
        if (input.flag == "marks") {
            for (GivenMark& mark : read_marks(bytes, name, assignment)) marks.push_back(std::move(mark));
        }
        if (input.flag != "gradebook") continue;

        const ClassList& list = exported.emplace(bytes, name, ledger.settings.column);
        if (list.has_unread_status)
            warnings.push_back(name +
                               " is in a language whose words for late, draft and group are not known. Export it in "
                               "English to have them read");
        try {
            gradebook.emplace(list, name, ledger.settings.column, assignment.title);
        } catch (const Error& error) {
            if (has_new_gradebook) throw;
            warnings.push_back(std::string("there is no gradebook.csv, because ") + error.what());
        }
    }
}

std::vector<Standing> Records::enrolled(const Ledger& ledger) const {
    std::vector<Standing> standings =
        enrol(ledger.students, exported ? &*exported : nullptr, roster ? &*roster : nullptr);
    assign_work(adjustments, standings);
    return standings;
}

void Records::record_arrival_times(Ledger& ledger) const {
    if (!exported || exported->platform != Platform::moodle) return;
    for (const Standing& standing : enrol(ledger.students, &*exported, roster ? &*roster : nullptr)) {
        if (standing.work.empty() || !standing.row || standing.platform == Platform::gradescope) continue;
        Ledger::Student& work = ledger.students.at(standing.work);
        const Arrival& listed = std::ranges::find(exported->members, standing.row, &Member::row)->arrival;
        const bool is_dated = work.arrival.at && !work.is_newer_than_arrival;
        if (listed.at && (is_dated || is_same_time(listed, work.arrival))) continue;
        work.arrival = listed;
        work.is_newer_than_arrival = false;
    }
}

}  // namespace warpwise
