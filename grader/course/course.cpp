#include "course/course.h"

#include <algorithm>
#include <tuple>

#include "course/manifest.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr const char* course_file = "course.toml";

fs::path find_root(const fs::path& given) {
    if (const std::optional<fs::path> root = Course::find(given)) return *root;
    throw Error(std::string("no course here: neither this folder nor any above it has a ") + course_file +
                ". Go to the course, or pass --course DIR.");
}

}  // namespace

std::optional<fs::path> Course::find(const fs::path& given) {
    if (!given.empty()) {
        if (!fs::exists(given / course_file))
            throw Error(given.string() + " is not a course: it has no " + course_file);
        return fs::canonical(given);
    }

    for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
        if (fs::exists(folder / course_file)) return folder;
        if (folder == folder.parent_path()) break;
    }

    // The launcher names its own checkout, so that it works from anywhere.
    const std::string fallback = environment("WARPWISE_COURSE");
    return fallback.empty() ? std::nullopt : find(fallback);
}

Course::Course(const fs::path& folder) : root_(find_root(folder)) {
    const Manifest manifest(root_ / course_file, {"title", "version"});
    manifest.text("title");
    version_ = manifest.text("version", "1");

    for (const fs::path& chapter : entries_of(root_ / "exercises")) {
        for (const fs::path& exercise : entries_of(chapter)) {
            if (!fs::exists(exercise / manifest_name) && !fs::exists(exercise / checks_name)) continue;
            const Entry entry{chapter.filename().string(), exercise.filename().string()};
            const auto duplicate =
                std::find_if(entries_.begin(), entries_.end(), [&](const Entry& e) { return e.id == entry.id; });
            if (duplicate != entries_.end())
                throw Error("two exercises are called " + entry.id + ", in " + duplicate->chapter + " and " +
                            entry.chapter);
            entries_.push_back(entry);
        }
    }
    if (entries_.empty()) throw Error("the course in " + root_.string() + " has no exercises");
}

std::vector<Exercise> Course::load(const std::vector<Entry>& entries) const {
    std::vector<Exercise> exercises;
    exercises.reserve(entries.size());
    for (const Entry& entry : entries) exercises.push_back(load_exercise(root_, entry.chapter, entry.id));
    std::sort(exercises.begin(), exercises.end(), [](const Exercise& a, const Exercise& b) {
        return std::tie(a.chapter, a.order, a.id) < std::tie(b.chapter, b.order, b.id);
    });
    return exercises;
}

std::vector<Exercise> Course::all() const { return load(entries_); }

bool Course::is_named(const Entry& entry, const std::string& name) const {
    if (name == entry.id || name == entry.chapter) return true;
    if (const std::optional<int> number = to_int(name))
        return number == to_int(entry.chapter.substr(0, entry.chapter.find('-')));

    std::error_code error;
    const fs::path path = fs::canonical(name, error);
    const fs::path folder = root_ / "exercises" / entry.chapter / entry.id;
    return !error && (path == folder || path.parent_path() == folder || path == folder.parent_path());
}

std::vector<Exercise> Course::select(const std::vector<std::string>& names) const {
    std::vector<std::string> known;
    for (const Entry& entry : entries_) known.insert(known.end(), {entry.id, entry.chapter});
    for (const std::string& name : names) {
        if (std::any_of(entries_.begin(), entries_.end(), [&](const Entry& entry) { return is_named(entry, name); }))
            continue;
        const std::optional<std::string> meant = closest(name, known);
        throw Error("there is no exercise or chapter called \"" + name + "\". " +
                    (meant ? "Did you mean " + *meant + "?" : "`warpwise list` shows them all."));
    }

    std::vector<Entry> chosen;
    std::copy_if(entries_.begin(), entries_.end(), std::back_inserter(chosen), [&](const Entry& entry) {
        return std::any_of(names.begin(), names.end(), [&](const std::string& name) { return is_named(entry, name); });
    });
    return load(chosen);
}

}  // namespace warpwise
