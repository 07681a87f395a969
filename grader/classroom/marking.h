#pragma once

#include <functional>

#include "classroom/ledger.h"
#include "course/assignment.h"
#include "grading/grade.h"

namespace warpwise {

/// One answer to one exercise. Students whose files are the same share it.
struct Job {
    const Exercise* exercise;
    std::map<std::string, std::string> hashes;  ///< by file
    std::string key;                            ///< made from everything that the verdict depends on
};

/// The rules that a ledger holds.
Assignment assignment_in(const Ledger& ledger, const Course& course);

/// Confines all that follows. With no sandbox to be had it is an Error, unless the ledger allows that.
void enter_sandbox(const Ledger& ledger);

/// Grades the answers in a ledger, by the rules that it holds.
class Marking {
public:
    explicit Marking(const Ledger& ledger);

    const Course& course() const { return course_; }
    const Assignment& assignment() const { return assignment_; }

    Job job_for(const Ledger::Student& student, const Exercise& exercise) const;

    /// Every different answer, in an order that is the same on any machine.
    std::vector<Job> jobs() const;
    bool is_done(const Job& job) const { return !verdict(job).is_null(); }

    /// Grades those that are not done, once their exercise's reference has passed here. One that meets
    /// a fault of the machine stays undone, and fault() says why.
    void work(std::vector<Job> jobs, size_t workers,
              const std::function<void(size_t done, size_t all)>& on_progress) const;

    /// A Result as JSON, with `feedback`, and what it was graded on. Null if the job is not done.
    Json verdict(const Job& job) const { return ledger_.fetch("verdicts/" + job.key); }
    std::string fault(const Job& job) const;

    /// Makes the job undone, its timing too.
    void set_aside(const Job& job) const;

    /// Grades afresh, and stores nothing. With `reveals`, the result says why hidden checks failed.
    Result regrade(const Job& job, bool reveals) const;

private:
    Result mark(const Job& job, const std::vector<Check>& stored_speed, bool reveals) const;
    Result mark(const Exercise& exercise, const Answer& answer, GradeOptions options) const;

    /// It is an Error if the machine, or the course, fails an answer that is known to be right.
    void require_reference_passes(const Exercise& exercise) const;
    void finish(const Job& job) const;

    const Ledger& ledger_;
    Course course_;
    Assignment assignment_;
    std::map<std::string, std::string> digests_;        ///< by exercise
    std::map<std::string, std::string> speed_digests_;  ///< of only what a timing depends on
};

}  // namespace warpwise
