#include "classroom/ledger.h"

#include <algorithm>
#include <utility>

#include "support/error.h"
#include "support/sha256.h"

namespace warpwise {

// The library's own macros know nothing of an ordered Json.
#define WARPWISE_STORED(Type, ...)                                                 \
    static void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {      \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))   \
    }                                                                              \
    static void from_json(const Json& nlohmann_json_j, Type& nlohmann_json_t) {    \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__)) \
    }

WARPWISE_STORED(Toolset, grader, host_compiler, nvcc, card, limits)
WARPWISE_STORED(Uploads, column, ever, export_hash, since_export, comments)
WARPWISE_STORED(Ledger::Input, flag, path, hash)

namespace {

Json json_of(const Arrival& arrival) {
    Json json = {{"late", arrival.is_late}};
    if (arrival.at) json["wall_seconds"] = arrival.at->wall_seconds;
    if (arrival.at && arrival.at->utc_offset) json["utc_offset"] = *arrival.at->utc_offset;
    return json;
}

Arrival arrival_of(const Json& json) {
    Arrival arrival{.is_late = json.at("late")};
    if (!json.contains("wall_seconds")) return arrival;
    Moment at{json.at("wall_seconds")};
    if (json.contains("utc_offset")) at.utc_offset = json.at("utc_offset").get<int>();
    arrival.at = at;
    return arrival;
}

Json json_of(const Ledger::Student& student) {
    Json json = {{"id", student.person.id},
                 {"name", student.person.name},
                 {"email", student.person.email},
                 {"platform", name_of(student.platform)},
                 {"newer_than_arrival", student.is_newer_than_arrival},
                 {"added_files", student.has_added_files},
                 {"came_later", student.came_later},
                 {"resubmitted", student.has_resubmitted},
                 {"last_upload", student.last_upload},
                 {"unplaced", student.unplaced},
                 {"misplaced_in", student.misplaced_in},
                 {"files", student.hashes},
                 {"orders", student.orders},
                 {"doubts", student.ambiguities}};
    json.update(json_of(student.arrival));
    if (student.misplaced_came) json["misplaced_came"] = json_of(*student.misplaced_came);
    return json;
}

Ledger::Student student_of(const Json& json) {
    Ledger::Student student{.person = {json.at("id"), json.at("name"), json.at("email")},
                            .arrival = arrival_of(json),
                            .is_newer_than_arrival = json.value("newer_than_arrival", false),
                            .has_added_files = json.value("added_files", false),
                            .came_later = json.value("came_later", false),
                            .has_resubmitted = json.value("resubmitted", false),
                            .last_upload = json.value("last_upload", 0LL),
                            .unplaced = json.at("unplaced"),
                            .hashes = json.at("files"),
                            .ambiguities = json.at("doubts")};
    student.misplaced_in = json.value("misplaced_in", student.misplaced_in);
    student.orders = json.value("orders", student.orders);

    for (size_t i = 0; i < std::size(platform_names); ++i) {
        if (json.value("platform", "") == platform_names[i]) student.platform = static_cast<Platform>(i);
    }
    if (json.contains("misplaced_came")) student.misplaced_came = arrival_of(json["misplaced_came"]);
    return student;
}

}  // namespace

Ledger::Ledger(const fs::path& out)
    : out_(fs::absolute(out).lexically_normal()), is_new_(!fs::exists(path("class.json"))) {
    const std::string start_again =
        " Put it back from a backup, or grade into a new folder, with the seed in results.json.";
    if (is_new_) {
        if (fs::exists(path("")) && fs::exists(out_ / "results.json"))
            throw Error(display_path(path("class.json")) + " is missing." + start_again);
        if (fs::exists(out) && (!fs::is_directory(out) || !entries_of(out).empty()))
            throw Error(display_path(out) +
                        " holds something other than earlier results. Name a new folder for --out.");
        return;
    }

    try {
        Json stored = Json::parse(read_file(path("class.json")));
        format_ = stored.at("format");
        if (format_ > newest_format) throw Error(display_path(out) + " was written by a newer version of Warpwise");

        const std::string hash = stored.value("sha256", "");
        stored.erase("sha256");
        if (format_ > 1 && hash != sha256(one_line(stored)))
            throw Error(display_path(path("class.json")) + " is damaged, or has been edited." + start_again);
        load(stored);
    } catch (const Json::exception& error) {
        throw Error(display_path(path("class.json")) + " is damaged (" + error.what() + ")." + start_again);
    }
}

void Ledger::load(const Json& stored) {
    settings = {stored.at("seed"),
                stored.at("course"),
                stored.at("exercises"),
                stored.at("backend"),
                stored.at("column"),
                stored.at("may_be_unsandboxed"),
                stored.value("tools", Toolset())};
    inputs = stored.value("inputs", inputs);
    uploads = stored.value("uploads", uploads);
    stored.at("unmatched").get_to(unmatched);
    assignments = stored.value("assignments", assignments);
    given_ = stored.value("given", given_);
    unmatched_by_source_ = stored.value("strays", unmatched_by_source_);
    for (const Json& each : stored.at("students")) students[each.at("id")] = student_of(each);
}

void Ledger::save() const {
    Json all = Json::array();
    for (const auto& [id, student] : students) all.push_back(json_of(student));
    Json stored = {{"format", newest_format},
                   {"seed", settings.seed},
                   {"course", settings.course},
                   {"exercises", settings.exercises},
                   {"backend", settings.backend},
                   {"column", settings.column},
                   {"may_be_unsandboxed", settings.may_be_unsandboxed},
                   {"tools", settings.tools},
                   {"inputs", inputs},
                   {"uploads", uploads},
                   {"unmatched", unmatched},
                   {"assignments", assignments},
                   {"given", given_},
                   {"strays", unmatched_by_source_},
                   {"students", all}};

    stored["sha256"] = sha256(one_line(stored));
    write_file(path("class.json"), one_line(stored));
}

/// A download that has been moved, or copied, is still the same source.
std::string Ledger::source_of(const Download& download) const {
    if (given_.contains(download.source)) return download.source;

    Files hashes;
    for (const Submission& submission : download.submissions) {
        for (const auto& [file, bytes] : submission.files) hashes[submission.student.id + "/" + file] = sha256(bytes);
    }

    for (const auto& [source, given] : given_) {
        const bool has_moved =
            fs::path(source).filename() == fs::path(download.source).filename() && !fs::exists(source);
        if (has_moved || given == hashes) return source;
    }
    return download.source;
}

void Ledger::take_in(const Download& download) {
    const std::string source = source_of(download);
    std::vector<std::string>& own_unmatched = unmatched_by_source_[source];
    for (const std::string& name : std::exchange(own_unmatched, {})) unmatched.erase(name);
    for (const auto& [name, why] : download.unmatched) unmatched[own_unmatched.emplace_back(name)] = why;
    if (!download.assignment.empty()) assignments.insert(download.assignment);

    const Files given_before = given_[source];
    for (const Submission& submission : download.submissions) take_in(submission, source);
    if (!is_new_ && given_[source] != given_before)
        write_file(path("class-before.json"), read_file(path("class.json")));
}

void Ledger::take_in(const Submission& submission, const std::string& source) {
    Student& student = students[submission.student.id];
    const bool is_from_platform = submission.platform != Platform::none;

    // A folder that is named by an id says nothing new of who they are, or of when their work came.
    if (student.person.id.empty() || submission.student.name != submission.student.id)
        student.person = submission.student;
    if (is_from_platform) student.platform = submission.platform;
    student.last_upload = std::max(student.last_upload, submission.last_upload);
    student.unplaced = submission.unplaced;
    student.misplaced_in.erase(source);
    if (submission.misplaced > 0) student.misplaced_in.insert(source);

    const bool had_files = !student.hashes.empty();
    bool brings_work = !had_files;
    for (const auto& [file, bytes] : submission.files) {
        const std::string hash = keep(bytes);
        const long long order = submission.orders.at(file);
        const bool is_new = std::exchange(given_[source][student.person.id + "/" + file], hash) != hash;
        const bool is_older = order != 0 && order < student.orders[file];
        if ((!is_new || is_older) && student.hashes[file] != hash) continue;

        brings_work |= std::exchange(student.hashes[file], hash) != hash;
        student.orders[file] = std::max(student.orders[file], order);
        student.ambiguities.erase(file);
        if (submission.ambiguities.contains(file)) student.ambiguities[file] = submission.ambiguities.at(file);
    }
    if (submission.misplaced_came) student.misplaced_came = submission.misplaced_came;
    if (!brings_work) return;

    student.came_later |= !is_new_ && !submission.files.empty();
    student.has_resubmitted |= had_files;
    if (is_from_platform) {
        student.is_newer_than_arrival = submission.platform == Platform::moodle && student.arrival.at;
        if (!student.is_newer_than_arrival) student.arrival = submission.arrival;
        student.misplaced_came = submission.misplaced_came;
    } else if (student.platform != Platform::none) {
        // Most likely it is the file that could not be placed, under its right name.
        student.arrival = student.misplaced_came.value_or(student.arrival);
        student.has_added_files = true;
    }
}

std::string Ledger::keep(const std::string& bytes) const {
    std::string hash = sha256(bytes);
    if (!holds(hash)) write_file(path("files/" + hash), bytes);
    return hash;
}

bool Ledger::holds(const std::string& hash) const {
    return fs::is_regular_file(path("files/" + hash)) && sha256(read_file(path("files/" + hash))) == hash;
}

std::string Ledger::contents(const std::string& hash) const {
    if (!holds(hash))
        throw Error("the ledger's copy of a file of theirs is lost or damaged. Grade its download again.");
    return read_file(path("files/" + hash));
}

std::string Ledger::contents(const Input& input) const {
    if (!holds(input.hash) && fs::is_regular_file(input.path) && sha256(read_file(input.path)) == input.hash)
        keep(read_file(input.path));
    if (!holds(input.hash))
        throw Error("the ledger's copy of " + display_path(input.path) +
                    " is lost or damaged. Name the file again, with --" + input.flag + ".");
    return contents(input.hash);
}

std::vector<Ledger::Input> Ledger::inputs_for(const std::string& flag) const {
    std::vector<Input> found = inputs;
    std::erase_if(found, [&](const Input& input) { return input.flag != flag; });
    return found;
}

Json Ledger::fetch(const std::string& name) const {
    if (!fs::is_regular_file(path(name))) return {};
    const std::string stored = read_file(path(name));
    const size_t line_end = stored.find('\n');
    const std::string text = stored.substr(line_end + 1);
    return stored.substr(0, line_end) == sha256(name + text) ? Json::parse(text) : Json();
}

void Ledger::store(const std::string& name, const Json& value) const {
    const std::string text = one_line(value);
    write_file(path(name), sha256(name + text) + "\n" + text);
}

void Ledger::set_aside(const std::string& name) const {
    if (!fs::exists(path(name))) return;
    fs::create_directories(path("set-aside/" + name).parent_path());
    fs::rename(path(name), path("set-aside/" + name));
}

}  // namespace warpwise
