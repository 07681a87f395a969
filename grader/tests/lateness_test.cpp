// Times as platforms write them, and what lateness costs.

#include "classroom/lateness.h"

#include "classroom/moodle_words.h"
#include "tests/fixture.h"

namespace warpwise::test {
namespace {

/// The marks, out of 100, of full work that came then.
double marks_at(const char* time, LatePolicy policy) {
    policy.due = read_moment("2027-01-20 23:59").value_or(Moment());
    policy.due.utc_offset = -5 * 3600;
    std::vector<Standing> standings{{.student = {"1", "Ada"},
                                     .work = "1",
                                     .arrival = {.at = read_moment(time)},
                                     .items = {{.name = "saxpy", .marks = {100, 100}}}}};
    std::map<std::string, std::vector<Adjustment>> adjustments;
    std::vector<std::string> warnings;
    charge_for_lateness(policy, {}, standings, adjustments, warnings);
    add_up_with_adjustments(standings[0], adjustments["1"]);
    return standings[0].total.earned;
}

TEST_CASE("every platform's way to write a time") {
    for (const char* text :
         {"Jan 19, 2027 1015 PM", "Tuesday, 19 January 2027, 10:15 PM", "Dienstag, 19. Januar 2027, 22:15",
          "mardi 19 janvier 2027, 22:15", "martes, 19 de enero de 2027, 22:15", "2027-01-19-22-15-00"})
        CHECK_MESSAGE(moment_text(read_moment(text).value_or(Moment())) == "2027-01-19 22:15", text);
    CHECK(moment_text(read_moment("Feb 1, 2027 1205 AM").value_or(Moment())) == "2027-02-01 00:05");
    for (const char* text : {"-", "", "30 February 2027, 10:00", "19 styczeń 2027, 10:00"})
        CHECK_FALSE(read_moment(text).has_value());
    CHECK(moodle::arrival_of("Submitted for grading - 2 days 3 hours late", "-").seconds_late == 51 * 3600);
    CHECK_FALSE(moodle::arrival_of("Submitted for grading - Graded", "-").is_late);
}

TEST_CASE("each day or part of one is charged, once grace and free days are spent") {
    CHECK(marks_at("2027-01-20 23:59:59", {.penalty = 10}) == 100);
    CHECK(marks_at("2027-01-21 00:00:00", {.penalty = 10}) == 90);
    CHECK(marks_at("2027-01-21 23:59:59", {.penalty = 10}) == 90);
    CHECK(marks_at("2027-01-22 00:00:00", {.penalty = 10}) == 80);
    CHECK(marks_at("2027-01-21 04:59:00 Z", {.penalty = 10}) == 100);
    CHECK(marks_at("2027-01-21 05:01:00 Z", {.penalty = 10}) == 90);
    CHECK(marks_at("2027-01-21 00:10:00", {.penalty = 10, .grace_minutes = 15}) == 100);
    CHECK(marks_at("2027-01-23 12:00:00", {.penalty = 10, .free_days = 2}) == 90);
    CHECK(marks_at("2027-01-23 12:00:00", {.penalty = 10, .most_days = 2}) == 0);
    CHECK(marks_at("2027-03-01 12:00:00", {.penalty = 10}) == 0);
    CHECK(marks_at("2027-03-01 12:00:00", {}) == 100);
}

}  // namespace
}  // namespace warpwise::test
