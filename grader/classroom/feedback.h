#pragma once

#include "classroom/standing.h"

/// What a student is told.
namespace warpwise {

struct Feedback {
    std::string text;
    std::string page;
};

/// `verdicts` has the grader's words on each exercise.
Feedback feedback_for(const Standing& standing, const std::string& title, const std::vector<std::string>& verdicts);

/// The marks and comments in one line of HTML, for Moodle's column.
std::string comment_for(const Standing& standing);

/// The name under which the platform takes it back in a zip file, and what it holds. Nothing if it takes none.
/// `last_upload` is the id of one of their attachments in Canvas.
std::optional<std::pair<std::string, std::string>> returned_file(const Feedback& feedback, const Person& uploader,
                                                                 Platform platform, long long last_upload);

}  // namespace warpwise
