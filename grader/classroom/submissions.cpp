#include "classroom/submissions.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "classroom/names.h"
#include "classroom/platforms.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

using Path = std::vector<std::string>;

struct Candidate {
    /// The highest is taken. In order: attempt, right folder, upload, copy number, exact name, shortest path.
    std::tuple<long long, bool, long long, int, bool, long> rank;
    const Origin* origin;
    std::string path;
    const std::string* contents;
};

bool has_part(const Path& path, const std::string& part) {
    return std::any_of(path.begin(), path.end(), [&](const std::string& each) { return lower_case(each) == part; });
}

/// Whether it is where the course keeps the student's answer. The clone itself may be called "exercises" too.
bool is_in_its_folder(const Path& path, const std::string& exercise) {
    const auto last = std::find_if(path.rbegin(), path.rend(),
                                   [](const std::string& part) { return lower_case(part) == "exercises"; });
    const Path below(path.rbegin(), last);
    return last != path.rend() && has_part(below, exercise) && !has_part(below, "solutions") &&
           !has_part(below, "starters") && !has_part(path, "build") && !has_part(path, ".warpwise");
}

/// A student's clone holds the whole course. None of the rest of it is an answer, least of all the references.
bool is_rest_of_course(const Path& path, const Course& course, bool is_clone) {
    for (size_t start = 0; start < path.size(); ++start) {
        const std::string part = lower_case(path[start]);
        const bool is_folder = start + 1 < path.size();
        const bool is_course_folder =
            part == "solutions" || part == "starters" || part == "build" || part == ".cache" || part == ".github";
        if (part == ".warpwise" || (is_clone && is_folder && is_course_folder)) return true;

        std::error_code error;
        const std::string rest = join({path.begin() + static_cast<long>(start), path.end()}, "/");
        if (is_clone && (fs::is_regular_file(course.root() / rest, error) || rest == "compile_commands.json" ||
                         rest == "assignment.toml"))
            return true;
    }
    return false;
}

/// Whether a file that could not be placed may be an answer under another name, or hold one or lead to one.
bool may_hold_answer(const Upload& upload) {
    const std::string name = lower_case(upload.path.back());
    if (name == "cmakelists.txt" || name.starts_with("readme")) return false;
    const std::string ending = fs::path(name).extension().string();
    return !upload.refusal.empty() ||
           (!ending.empty() &&
            contains(".c .cc .cp .cpp .cxx .c++ .cu .cuda .cuh .h .hh .hpp .txt .ipynb .html .gz .bz2 .xz .zst .zipx ",
                     ending + " "));
}

/// Brightspace and Blackboard keep every attempt, and a later one takes the place of an earlier.
long long attempt_of(const Origin& origin) {
    return origin.platform == Platform::brightspace || origin.platform == Platform::blackboard ? origin.order : 0;
}

class Sorter {
public:
    Sorter(const Course& course, const std::vector<Exercise>& exercises) : course_(course) {
        for (const Exercise& exercise : exercises) {
            for (const std::string& file : exercise.files)
                owners_[plain_file_name(file).first].emplace_back(exercise.id, file);
            for (const fs::path& folder : {exercise.folder, exercise.shared_headers}) {
                for (const fs::path& file : entries_of(folder))
                    given_.insert(plain_file_name(file.filename().string()).first);
            }
        }
    }

    bool wants(const std::string& name) const {
        if (name == gradescope_list || is_receipt(name)) return true;
        // A platform puts its own prefix before the name.
        const std::string plain = plain_file_name(name).first;
        return std::any_of(owners_.begin(), owners_.end(),
                           [&](const auto& owner) { return plain.ends_with(owner.first); });
    }

    Download sort(const std::vector<Upload>& uploads, const std::vector<std::optional<Origin>>& origins) {
        const bool has_index = std::ranges::any_of(origins, [](const std::optional<Origin>& origin) {
            return origin && origin->platform == Platform::brightspace;
        });
        std::set<std::string> clones;
        for (const std::optional<Origin>& origin : origins) {
            if (origin && (has_part(origin->path, "exercises") || has_part(origin->path, "course.toml")))
                clones.insert(origin->students.front().id);
        }

        for (size_t i = 0; i < uploads.size(); ++i) {
            if (const std::optional<Origin>& origin = origins[i]) {
                for (const Person& student : origin->students)
                    place(uploads[i], *origin, student, clones.contains(origin->students.front().id));
            } else if (uploads[i].path.back() != gradescope_list &&
                       !(has_index && uploads[i].path.back() == "index.html")) {
                download_.unmatched[join(uploads[i].path, "/")] =
                    uploads[i].refusal.empty() ? "it is in no student's folder" : uploads[i].refusal;
            }
        }

        // With every upload placed, choose one candidate for each of a student's files.
        for (auto& [id, submission] : submissions_) {
            for (auto& [file, candidates] : candidates_[id]) choose(submission, file, candidates);
            for (const auto& [file, path] : skipped_[id]) {
                if (submission.files.contains(file)) continue;
                download_.unmatched[path] = "it is among the course's own files, and not under exercises/";
                ++submission.unplaced;
                ++submission.misplaced;
            }
            choose_arrival(submission);
            download_.submissions.push_back(std::move(submission));
        }
        return std::move(download_);
    }

private:
    void place(const Upload& upload, const Origin& origin, const Person& student, bool is_clone) {
        Submission& submission = submissions_[student.id];
        submission.student = student;
        submission.platform = origin.platform;
        if (origin.order >= submission.last_upload) submission.arrival = origin.arrival;
        submission.last_upload = std::max(submission.last_upload, origin.order);
        download_.assignment = origin.assignment.empty() ? download_.assignment : origin.assignment;
        if (origin.is_receipt) return;

        // Find the exercise that has a file of this name. If several do, the path must say which.
        const auto [plain, copy_number] = plain_file_name(origin.path.empty() ? "" : origin.path.back());
        std::vector<std::pair<std::string, std::string>> owners;
        if (owners_.contains(plain)) owners = owners_.at(plain);
        if (owners.size() > 1)
            std::erase_if(owners, [&](const auto& owner) { return !has_part(origin.path, owner.first); });

        const bool is_in_place = owners.size() == 1 && is_in_its_folder(origin.path, owners[0].first);
        if (!is_in_place && upload.refusal.empty() && is_rest_of_course(origin.path, course_, is_clone)) {
            if (owners.size() == 1)
                skipped_[student.id].emplace(owners[0].first + "/" + owners[0].second, join(upload.path, "/"));
            return;
        }

        if (owners.size() != 1 || !upload.contents) {
            download_.unmatched[join(upload.path, "/")] =
                upload.refusal.empty() ? "it is not a file of these exercises" : upload.refusal;
            ++submission.unplaced;
            const bool was_given = !owners_.contains(plain) && given_.contains(plain);
            if (was_given || !may_hold_answer(upload)) return;
            ++submission.misplaced;
            const Origin*& last = last_misplaced_[student.id];
            if (last == nullptr || origin.order > last->order) last = &origin;
            return;
        }

        const auto& [exercise, file] = owners.front();
        candidates_[student.id][exercise + "/" + file].push_back(
            {{attempt_of(origin), is_in_place, origin.order, copy_number, origin.path.back() == file,
              -static_cast<long>(origin.path.size())},
             &origin,
             join(upload.path, "/"),
             &*upload.contents});
    }

    void choose(Submission& submission, const std::string& file, std::vector<Candidate>& candidates) {
        std::stable_sort(candidates.begin(), candidates.end(),
                         [](const Candidate& a, const Candidate& b) { return a.rank > b.rank; });
        const Candidate& best = candidates.front();
        submission.files[file] = *best.contents;
        submission.orders[file] = best.origin->order;

        // A file that is sent again unchanged came in when it first did.
        const Origin*& first = first_sent_[submission.student.id][file] = best.origin;
        for (const Candidate& other : candidates) {
            if (*other.contents == *best.contents) {
                if (other.origin->order < first->order) first = other.origin;
                continue;
            }
            download_.unmatched[other.path] = best.path + " was graded in its place";
            if (attempt_of(*other.origin) < attempt_of(*best.origin)) continue;
            submission.ambiguities[file] = "there is more than one candidate for " + file.substr(file.find('/') + 1) +
                                           ", and " + best.path + " was graded";
        }
    }

    void choose_arrival(Submission& submission) {
        const Origin* last = nullptr;
        for (const auto& [file, origin] : first_sent_[submission.student.id]) {
            if (last == nullptr || origin->order > last->order) last = origin;
        }
        if (last != nullptr) submission.arrival = last->arrival;
        const Origin* misplaced = last_misplaced_[submission.student.id];
        if (last != nullptr && misplaced != nullptr && misplaced->order > last->order)
            submission.misplaced_came = misplaced->arrival;

        // Blackboard's receipt may be all that there is, with the answer typed into it.
        const bool is_attempt = submission.platform == Platform::blackboard;
        if (last == nullptr && is_attempt) submission.unplaced = std::max<size_t>(1, submission.unplaced);
    }

    const Course& course_;
    std::set<std::string> given_;  ///< the plain names of what the exercises came with
    std::map<std::string, std::map<std::string, const Origin*>> first_sent_;
    std::map<std::string, const Origin*> last_misplaced_;
    std::map<std::string, std::vector<std::pair<std::string, std::string>>>
        owners_;  ///< exercises and files, by plain name
    std::map<std::string, Submission> submissions_;
    std::map<std::string, std::map<std::string, std::vector<Candidate>>> candidates_;
    std::map<std::string, std::multimap<std::string, std::string>> skipped_;  ///< paths, by student and file
    Download download_;
};

}  // namespace

Download sort_download(const fs::path& source, const Course& course, const std::vector<Exercise>& exercises,
                       bool is_one_student, const std::set<std::string>& known_ids) {
    Sorter sorter(course, exercises);
    const std::vector<Upload> uploads =
        read_download(source, [&](const std::string& name) { return sorter.wants(name); });

    std::vector<std::optional<Origin>> origins;
    if (!is_one_student) origins = origins_of(uploads, !fs::is_directory(source), known_ids);
    for (const Upload& upload : uploads) {
        if (is_one_student) {
            origins.emplace_back(Origin{{{"submission", "submission"}}, upload.path});
        } else if (upload.path == Path{"course.toml"}) {
            throw Error(source.string() + " is one copy of the course. Put it in a folder, and name that folder.");
        }
    }

    Download download = sorter.sort(uploads, origins);
    download.source = to_utf8(fs::weakly_canonical(fs::absolute(source)).string());
    return download;
}

}  // namespace warpwise
