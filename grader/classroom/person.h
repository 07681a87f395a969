#pragma once

#include <optional>
#include <string>

#include "support/moment.h"

namespace warpwise {

struct Person {
    std::string id;
    std::string name;
    std::string email;
};

/// Where a download or a list of students came from, which says what kind of id it has.
enum class Platform {
    none,     ///< plain folders, or a plain roster
    unknown,  ///< Canvas or Moodle: a ledger of format 1 does not say which
    canvas,
    moodle,
    brightspace,
    blackboard,
    gradescope,
};

constexpr const char* platform_names[] = {"none",        "unknown",    "Canvas",    "Moodle",
                                          "Brightspace", "Blackboard", "Gradescope"};
constexpr const char* name_of(Platform platform) { return platform_names[static_cast<int>(platform)]; }

/// What a platform says of when work came in.
struct Arrival {
    bool is_late = false;
    std::optional<Moment> at;
    std::optional<int64_t> seconds_late;
};

inline bool is_same_time(const Arrival& one, const Arrival& other) {
    return one.at && other.at && one.at->wall_seconds == other.at->wall_seconds;
}

}  // namespace warpwise
