#pragma once

#include "course/card.h"
#include "course/course.h"
#include "support/moment.h"

namespace warpwise {

enum class SpeedRule { required, bonus, reported, estimated };

struct LatePolicy {
    Moment due;
    double penalty = 0;  ///< percent of the maximum, for each day or part of one
    double grace_minutes = 0;
    std::optional<int> most_days;              ///< later work earns nothing
    int free_days = 0;                         ///< each student's, for the term
    std::vector<std::string> earlier;          ///< folders of results, in which some of those were spent
    std::map<std::string, Moment> extensions;  ///< by an id, email or name
};

/// What a class is asked to do, and the rules that it is graded by. docs/reference/classes.md has the file's format.
struct Assignment {
    std::string title;
    std::vector<Exercise> exercises;        ///< in teaching order, with the assignment's limits
    std::map<std::string, double> weights;  ///< an exercise that has none is worth its checks' points
    SpeedRule speed = SpeedRule::bonus;
    std::string backend;                  ///< empty if it is left open
    std::map<std::string, double> parts;  ///< the weights of what a person marks
    std::optional<LatePolicy> late;
    std::map<Medal, double> medals;   ///< the marks that each adds to an exercise's
    std::string card = default_card;  ///< for `SpeedRule::estimated`
};

/// It is an Error if the file is broken, or was written for another version of the course.
Assignment read_assignment(const fs::path& file, const Course& course);

struct Marks {
    double earned = 0;  ///< a bonus can take it above `possible`
    double possible = 0;
};

/// What a result is worth. `possible` is the same whatever the machine could measure.
Marks marks_for(const Assignment& assignment, const Result& result);

/// The medal that counts: a measured one, or where the assignment takes estimates, an estimated one.
Medal medal_for(const Assignment& assignment, const Result& result);

/// How the checks' points come to those marks, in a sentence or two.
std::string explain_marks(const Assignment& assignment, const Result& result);

/// At most two decimals, and no needless zeros.
std::string marks_text(double marks);

}  // namespace warpwise
