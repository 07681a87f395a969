#pragma once

#include "course/course.h"

/// A copy of the course to work in. .warpwise/workspace.json remembers each file as it was given, which is how an
/// update tells the student's edits from its own.
namespace warpwise {

/// What a workspace holds, by path.
struct Edition {
    Files files;
    std::vector<std::string> editable;
    std::vector<std::string> executable;
};

enum class Audience {
    learner,
    student,    ///< of a class: no reference, wrong answer, debrief or hidden check
    candidate,  ///< in an exam: nor any hint or chapter
};

/// The course, or some of its exercises, with fresh starters whatever its own exercises/ holds. `program` is what its
/// ./warpwise will start.
Edition edition_of(const Course& course, const std::vector<Exercise>& exercises, Audience audience,
                   const fs::path& program);

struct Change {
    enum class Kind {
        added,
        updated,
        removed,
        kept,      ///< an answer that the student has edited, whose starter has changed
        left,      ///< an edited file that the course no longer has
        replaced,  ///< an edited file that is the course's to change
    };

    Kind kind;
    std::string path;
    fs::path backup;  ///< of one that was replaced
};

/// Makes the workspace, or brings it up to date. No edit is lost. It is an Error if `folder` holds something else.
std::vector<Change> install_edition(const Edition& edition, const fs::path& folder);

}  // namespace warpwise
