#include "classroom/platforms.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "classroom/names.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

using Path = std::vector<std::string>;
using Groups = std::map<std::string, Origin>;  ///< by Gradescope's folder

bool is_platforms_name(const std::string& name) {
    return from_moodle(name) || from_brightspace(name) || from_canvas(name) || contains(name, "_attempt_") ||
           is_receipt(name);
}

Groups read_gradescope_list(const Upload& list) {
    Groups groups;
    try {
        for (const auto& submission : YAML::Load(list.contents.value_or(""))) {
            Origin& origin = groups[submission.first.as<std::string>()] = {.platform = Platform::gradescope};
            const auto field = [](const YAML::Node& node, const std::string& key) {
                return node[":" + key] ? node[":" + key] : node[key];
            };

            if (const YAML::Node time = field(submission.second, "created_at"); time && time.IsScalar())
                origin.arrival.at = read_moment(time.Scalar());
            if (const std::optional<Moment>& at = origin.arrival.at)
                origin.order = at->wall_seconds - at->utc_offset.value_or(0);

            for (const YAML::Node& each : field(submission.second, "submitters")) {
                const auto text = [&](const std::string& key) {
                    const YAML::Node value = field(each, key);
                    return value && value.IsScalar() ? to_utf8(value.Scalar()) : "";
                };
                Person& person = origin.students.emplace_back(Person{text("sid"), text("name"), text("email")});
                if (person.id.empty()) person.id = person.email.empty() ? person.name : person.email;
            }
        }
    } catch (const YAML::Exception& error) {
        throw Error(join(list.path, "/") + " is damaged: " + error.what());
    }
    return groups;
}

/// Whether all is inside one more folder that is no student's own.
bool has_wrapper(const std::vector<Upload>& uploads, size_t depth, bool is_archive) {
    std::set<std::string> inside;
    bool is_students = false;
    for (const Upload& upload : uploads) {
        if (upload.path.size() == depth + 1 && !upload.contents) continue;
        if (upload.path.size() < depth + 2) return false;

        inside.insert(upload.path[depth]);
        const std::string& next = upload.path[depth + 1];
        if (next == gradescope_list || is_platforms_name(next)) is_archive = true;

        // A folder that is named after its answer is an exercise's, and so inside a student's.
        is_students |=
            upload.contents && plain_file_name(upload.path.back()).first.starts_with(plain_file_name(next).first + ".");
        const bool is_plain_answer =
            upload.path.size() == depth + 2 && upload.contents && next != gradescope_list && !is_platforms_name(next);
        is_students |= next == "exercises" || is_plain_answer;
    }

    if (inside.size() != 1 || is_platforms_name(*inside.begin())) return false;
    return !is_students && (is_archive || lower_case(without_archive_ending(*inside.begin())).ends_with("submissions"));
}

/// Not if two names share an id, as those of ada_2030_01_hw.zip and bo_2030_01_hw.zip would.
bool may_be_canvas(const std::vector<Upload>& uploads, size_t depth) {
    std::map<std::string, std::string> names;
    for (const Upload& upload : uploads) {
        if (upload.path.size() <= depth) continue;
        const std::optional<Origin> origin = from_canvas(upload.path[depth]);
        if (!origin) continue;
        const Person& student = origin->students.front();
        if (names.emplace(student.id, student.name).first->second != student.name) return false;
    }
    return true;
}

std::optional<Origin> origin_of(const Path& path, const Groups& groups, const BlackboardNames& blackboard,
                                bool is_canvas) {
    if (path.empty()) return std::nullopt;
    const std::string& top = path.front();
    const bool is_folder = path.size() > 1 && !is_archive_name(top);

    // Try each platform's naming. Failing those, a folder or archive is named after its student.
    std::optional<Origin> origin = from_moodle(top);
    if (!origin) origin = from_brightspace(top);
    if (!origin && !is_folder) origin = blackboard.read(top);
    if (!origin && !is_folder && is_canvas) origin = from_canvas(top);
    if (groups.contains(top) && !groups.at(top).students.empty()) origin = groups.at(top);
    if (!origin && (is_folder || is_archive_name(top)))
        origin = Origin{{{without_archive_ending(top), without_archive_ending(top)}}};

    if (origin) origin->path.insert(origin->path.end(), path.begin() + 1, path.end());
    return origin;
}

}  // namespace

std::vector<std::optional<Origin>> origins_of(const std::vector<Upload>& uploads, bool is_archive,
                                              const std::set<std::string>& known_ids) {
    size_t depth = 0;
    while (has_wrapper(uploads, depth, is_archive && depth == 0)) ++depth;

    // Gradescope and Blackboard say in files at the top level who the students are.
    Groups groups;
    Files top_level;
    for (const Upload& upload : uploads) {
        if (upload.path.size() > depth)
            top_level[upload.path[depth]] = is_receipt(upload.path[depth]) ? upload.contents.value_or("") : "";
        if (upload.path.size() == depth + 1 && upload.path.back() == gradescope_list)
            groups = read_gradescope_list(upload);
    }

    std::vector<std::optional<Origin>> origins;
    const bool is_canvas = may_be_canvas(uploads, depth);
    const BlackboardNames blackboard(top_level, known_ids);
    origins.reserve(uploads.size());
    for (const Upload& upload : uploads)
        origins.push_back(
            origin_of({upload.path.begin() + static_cast<long>(std::min(depth, upload.path.size())), upload.path.end()},
                      groups, blackboard, is_canvas));
    return origins;
}

}  // namespace warpwise
