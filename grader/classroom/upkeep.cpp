#include "classroom/upkeep.h"

#include <algorithm>

#include "classroom/gradebook.h"
#include "classroom/names.h"
#include "support/error.h"
#include "support/sha256.h"
#include "support/text.h"

namespace warpwise {
namespace {

Json plain_json(const fs::path& file) {
    const Json value = fs::is_regular_file(file) ? Json::parse(read_file(file), nullptr, false) : Json();
    return value.is_object() ? value : Json::object();
}

std::string answer_in(const Json& verdict) { return verdict.value("id", "") + verdict.value("files", Json()).dump(); }

/// An answer has several verdicts if its checks were mended. The one in force is in results.json, or else is the last.
std::map<std::string, Json> verdicts_in_force(const Ledger& ledger) {
    std::map<std::string, Json> published;
    for (const Json& student : plain_json(ledger.out() / "results.json").value("students", Json::array())) {
        for (const Json& verdict : student.value("exercises", Json::array()))
            published[answer_in(verdict)] = verdict.value("checks", Json());
    }

    std::vector<fs::path> files = entries_of(ledger.path("verdicts"));
    std::ranges::stable_sort(files, {}, [](const fs::path& file) { return fs::last_write_time(file); });
    std::map<std::string, Json> verdicts;
    for (const fs::path& file : files) {
        const Json verdict = plain_json(file);
        const std::string answer = answer_in(verdict);
        if (!verdict.contains("feedback")) continue;
        if (!published.contains(answer) || published[answer] == verdict.value("checks", Json()))
            verdicts[answer] = verdict;
    }
    return verdicts;
}

}  // namespace

void migrate_inputs(Ledger& ledger) {
    for (const std::string name : {"assignment.toml", "adjustments.csv", "gradebook.csv"}) {
        const fs::path file = ledger.path(name);
        const bool is_needed = name == "assignment.toml" && ledger.settings.exercises.empty();
        if (is_needed || fs::exists(file))
            ledger.inputs.push_back({file.stem().string(), file.string(), ledger.keep(read_file(file))});
    }

    // Format 1 did not record the platform, so it is inferred.
    for (auto& [id, student] : ledger.students) {
        student.platform = student.person.name == id ? Platform::none : Platform::unknown;
        if (!student.person.email.empty()) student.platform = Platform::gradescope;
    }
}

void migrate_verdicts(Ledger& ledger) {
    const Marking marking(ledger);
    const std::map<std::string, Json> verdicts = verdicts_in_force(ledger);
    for (const Job& job : marking.jobs()) {
        const auto found = verdicts.find(job.exercise->id + Json(job.hashes).dump());
        if (found == verdicts.end()) continue;
        Json verdict = found->second;
        verdict["inherited"] = true;
        ledger.store("verdicts/" + job.key, verdict);
    }

    if (const Json scores = plain_json(ledger.path("scores.json")); !scores.empty())
        ledger.store("scores.json", scores);

    // The cells that the last run changed are grades of ours.
    for (const Ledger::Input& book : ledger.inputs_for("gradebook")) {
        if (!fs::exists(ledger.out() / "gradebook.csv")) continue;
        ledger.uploads =
            uploads_between(ledger.contents(book), read_file(ledger.out() / "gradebook.csv"), ledger.settings.column);
        ledger.uploads.export_hash = book.hash;
    }
    ledger.save();
}

void restore_files(const Ledger& ledger) {
    for (const auto& [id, student] : ledger.students) {
        for (const auto& [file, hash] : student.hashes) {
            if (ledger.holds(hash)) continue;
            for (const fs::path& copy : files_under(ledger.out() / "students")) {
                if (copy.filename() == fs::path(file).filename() && sha256(read_file(copy)) == hash)
                    ledger.keep(read_file(copy));
            }
        }
    }
}

void set_aside_mixed(const Ledger& ledger, const Marking& marking) {
    std::vector<Job> others;
    bool has_own_kind = false;
    for (const Job& job : marking.jobs()) {
        if (!job.exercise->is_cuda || job.hashes.empty()) continue;
        const Json verdict = marking.verdict(job);
        const bool used_nvcc = !verdict.is_null() && contains(verdict.value("compiler", ""), "nvcc");
        const bool has_nvcc = !ledger.settings.tools.nvcc.empty();
        if (!verdict.is_null() && used_nvcc != has_nvcc) {
            others.push_back(job);
        } else {
            has_own_kind = true;
        }
    }

    if (!has_own_kind) return;
    for (const Job& job : others) marking.set_aside(job);
}

}  // namespace warpwise
