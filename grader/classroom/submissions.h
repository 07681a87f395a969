#pragma once

#include <set>

#include "classroom/person.h"
#include "course/course.h"

namespace warpwise {

/// What one student handed in.
struct Submission {
    Person student;
    Platform platform = Platform::none;
    Arrival arrival;                          ///< of the last file that was taken
    long long last_upload = 0;                ///< the highest `order` of any, taken or not
    Files files;                              ///< byte for byte, by "exercise/file"
    std::map<std::string, long long> orders;  ///< by the same: higher for a later upload, and 0 if that is unknown
    std::map<std::string, std::string> ambiguities;  ///< by the same, where there was more than one candidate
    size_t unplaced = 0;
    size_t misplaced = 0;                   ///< of those, the ones that may hold an answer
    std::optional<Arrival> misplaced_came;  ///< of the last of them, if it came after all that was taken
};

struct Download {
    std::vector<Submission> submissions;
    std::map<std::string, std::string> unmatched;  ///< paths, and why each was not taken
    std::string source;                            ///< the folder or archive, by its full path
    std::string assignment;                        ///< its title or id, where the platform's names have one
};

/// Sorts a folder or archive into students and their editable files. With `is_one_student`, all of it is one person's.
/// `known_ids`, in lower case, settle a file's name that could be read in two ways.
Download sort_download(const fs::path& source, const Course& course, const std::vector<Exercise>& exercises,
                       bool is_one_student, const std::set<std::string>& known_ids = {});

}  // namespace warpwise
