#pragma once

#include <map>
#include <set>
#include <vector>

#include "classroom/person.h"

/// How each platform names a file or folder in a download.
namespace warpwise {

struct Origin {
    std::vector<Person> students;   ///< several for a group
    std::vector<std::string> path;  ///< as the student had it
    Platform platform = Platform::none;
    Arrival arrival;
    long long order = 0;      ///< higher for a later upload; for Canvas, the attachment's id
    bool is_receipt = false;  ///< the platform's own note of an attempt
    std::string assignment;   ///< its title or id, if the name has one
};

/// NAME_ID_assignsubmission_TYPE, as a folder or before a file's name. The default team has no id.
std::optional<Origin> from_moodle(const std::string& name);

/// NAME[_LATE]_USER_ATTACHMENT_FILE, NAME[_LATE]_USER_text.html, or [LATE_]anon_USER_ATTACHMENT_FILE.
std::optional<Origin> from_canvas(const std::string& name);

/// "USER-ASSIGNMENT - NAME - TIME", as a folder or before " - FILE".
std::optional<Origin> from_brightspace(const std::string& name);

/// Whether it is named as Blackboard's note of an attempt is.
bool is_receipt(const std::string& name);

/// Reads TITLE_USER_attempt_TIME_FILE. Where a title ends and a username begins shows only in the whole download.
class BlackboardNames {
public:
    /// `files` has the name of each, and what it holds if it is a receipt.
    /// `known` has usernames of the class, in lower case.
    BlackboardNames(const std::map<std::string, std::string>& files, const std::set<std::string>& known);

    std::optional<Origin> read(const std::string& name) const;

private:
    std::map<std::string, Person> people_;  ///< by what comes before the time
};

}  // namespace warpwise
