// Two weeks of a messy class on each platform: a late batch, an appeal, and an upload that comes back in an export.

#include "tests/test_class.h"

namespace warpwise::test {
namespace {

/// Both are out of 20, with 10% off for each day late once a student's one late day is spent.
void set_two_weeks(TestClass& c, const std::string& extensions = "") {
    const std::string rules = "late_penalty = 10\nlate_days = 1\n[exercises]\nhello-world = 20\n";
    c.put("1.toml", "format = 1\ntitle = \"Lab 1\"\ndue = 2027-01-20T23:59:00\n" + rules + extensions);
    c.put("2.toml", "format = 1\ntitle = \"Lab 2\"\ndue = 2027-01-27T23:59:00\nearlier = [\"week-1\"]\n" + rules);
    c.out = "week-1";
}

void adjust(const TestClass& c, const std::string& lines) {
    c.put("changes.csv", "student,exercise,action,value,reason\n" + lines);
}

std::string canvas_export(const std::string& ada, const std::string& bo, const std::string& cy) {
    return "Student,ID,SIS Login ID,Section,Midterm (5),Lab 1 (6),Lab 2 (7),Current Score\n"
           "    Points Possible,,,,50,10,10,(read only)\n"
           "\"Example, Ada\",11,ada,A,40," +
           ada + ",,80\n\"Sample, Bo\",12,bo,A,30," + bo + ",,60\n\"Test, Cy\",13,cy,A,20," + cy +
           ",,40\n\"Mock, Di\",14,di,A,,EX,,\n\"Dummy, Ed\",15,ed,A,,,,\n\"Student, Test\",16,test,A,,,,\n";
}

TEST_CASE("two weeks on Canvas") {
    TestClass c;
    set_two_weeks(c);
    c.put("in/exampleada_11_501_hello_world-3f2b8c1e-77aa-4c1d-9e0f-0123456789ab.cpp", whole_greeting);
    c.put("in/samplebo_12_502_hello_world.cpp", unended_greeting);
    c.put("in/testcy_13_503_main.cpp", whole_greeting);
    c.put("in/mockdi_14_504_hello_world.cpp", whole_greeting);
    c.put("book.csv", canvas_export("", "", ""));
    const std::string first = c.grade("in --assignment 1.toml --gradebook book.csv");
    const std::string headings = "Student,ID,SIS Login ID,Section,Lab 1 (6)\n";
    CHECK(c.scores() == "11=20 12=15 13=held 14=20 15=absent ");
    CHECK(c.written("gradebook.csv") == headings + "\"Example, Ada\",11,ada,A,10.00\n\"Sample, Bo\",12,bo,A,7.50\n");
    CHECK_CONTAINS(first, "fills Canvas's column \"Lab 1 (6)\", out of 10, for 2 students");
    CHECK_CONTAINS(first, "14: the gradebook holds EX for them, which was left");
    CHECK(c.returned() == "exampleada_11_501_feedback.txt\nmockdi_14_504_feedback.txt\nsamplebo_12_502_feedback.txt\n");

    // The upload has been made, and somebody has since changed Ada's grade by hand.
    c.put("book.csv", canvas_export("9.00", "7.50", ""));
    c.put("late/dummyed_LATE_15_601_hello_world.cpp", whole_greeting);
    c.put("batch/13/hello_world.cpp", whole_greeting);
    adjust(c, "bo,hello-world,override,18,Appeal upheld\n\"Dummy, Ed\",,late,2,Came on Friday\n");
    CHECK_CONTAINS(c.grade("late --gradebook book.csv"), "one day was charged");
    CHECK_CONTAINS(c.grade("--replay bo"), "That is the score on record");
    c.grade("batch --adjustments changes.csv");
    const std::string changed = "\"Sample, Bo\",12,bo,A,9.00\n\"Test, Cy\",13,cy,A,10.00\n";
    CHECK(c.written("gradebook.csv") == headings + changed + "\"Dummy, Ed\",15,ed,A,9.00\n");
    c.grade("--overwrite");
    CHECK_CONTAINS(c.written("gradebook.csv"), "11,ada,A,10.00\n" + changed + "\"Mock, Di\",14,di,A,10.00\n");

    c.out = "week-2";
    c.put("in2/dummyed_LATE_15_701_hello_world.cpp", whole_greeting);
    c.put("in2/exampleada_LATE_11_702_hello_world.cpp", whole_greeting);
    c.grade("in2 --assignment 2.toml --gradebook book.csv");
    CHECK(c.scores() == "11=20 12=absent 13=absent 14=absent 15=18 ");
}

TEST_CASE("a Canvas group's other members are held until its work is made theirs") {
    const TestClass c;
    c.put("lab.toml", "format = 1\ntitle = \"Lab 1\"\n[exercises]\nhello-world = 8\n[parts]\nreport = 2\n");
    c.put("in/team_1_11_501_hello_world.cpp", whole_greeting);
    c.put("book.csv",
          replace_all(replace_all(replace_all(replace_all(canvas_export("", "", ""), ", ", "|"), ",", ";"), "|", ", "),
                      "\"", ""));
    c.put("marks.csv", "student,part,marks,comment\nada,report,1,\nbo,report,2,\n");
    c.grade("in --assignment lab.toml --gradebook book.csv --marks marks.csv");
    CHECK(c.scores().starts_with("11=9 12=held "));

    adjust(c, "bo,,work,11,In Ada's group\n");
    c.grade("--adjustments changes.csv");
    CHECK(c.scores().starts_with("11=9 12=10 "));
    CHECK_CONTAINS(c.written("gradebook.csv"), "Sample, Bo;12;bo;A;10");

    c.put("again/team_1_12_601_hello_world.cpp", unended_greeting);
    CHECK_CONTAINS(c.grade("again"), "team_1 has later files under the id 12");
    CHECK(c.scores().starts_with("11=held 12=held "));
    adjust(c, "ada,,work,12,In Bo's group\n");
    c.grade("--adjustments changes.csv");
    CHECK(c.scores().starts_with("11=7 12=8 "));
}

TEST_CASE("an override that later files have overtaken, and a grade that is withdrawn, are flagged") {
    const TestClass c;
    c.put("in/exampleada_11_501_hello_world.cpp", whole_greeting);
    c.put("late/testcy_13_601_hello_world.cpp", whole_greeting);
    c.put("book.csv", canvas_export("", "", ""));
    adjust(c, "bo,,override,2,Meant for another\ncy,,override,0,Nothing came\n");
    c.grade("in --exercises hello-world --gradebook book.csv --column 'Lab 1' --adjustments changes.csv");

    c.put("book.csv", canvas_export("10.00", "5.00", "0.00"));
    adjust(c, "cy,,override,0,Nothing came\n");
    const std::string output = c.grade("late --gradebook book.csv --adjustments changes.csv");
    CHECK_CONTAINS(output, "12: the gradebook still holds 5.00");
    CHECK_CONTAINS(output, "13: changes.csv:2 applies to files that came in a later batch");
}

const std::string worksheet_headings =
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified "
    "(submission),Last modified (grade),Feedback comments\n";

std::string worksheet_row(int id, const std::string& name, const std::string& status, const std::string& day,
                          const std::string& grade = "", const std::string& group = "") {
    return "Participant " + std::to_string(id) + "," + name + "," + name.substr(0, 2) + "@example.org," + status + "," +
           group + "," + grade + ",100.00,Yes," +
           (day.empty() ? "-" : "\"Friday, " + day + " January 2027, 10:15 PM\"") + ",-,\n";
}

TEST_CASE("two weeks on Moodle") {
    TestClass c;
    set_two_weeks(c, "[extensions]\n\"Di@example.org\" = 2027-01-25\n");
    const std::string sent = "Submitted for grading";
    c.put("in/Ada Example_21_assignsubmission_file/hello_world.cpp", whole_greeting);
    c.put("in/Bo Sample_22_assignsubmission_file/hello_world.cpp", unended_greeting);
    c.put("in/Test Cy_29_assignsubmission_file/hello_world.cpp", whole_greeting);
    const std::string ada = worksheet_row(21, "Ada Example", sent, "20");
    const std::string cy = worksheet_row(23, "Cy Test", "No submission", "");
    c.put("sheet.csv", worksheet_headings + ada + worksheet_row(22, "Bo Sample", "Draft (not submitted)", "19") + cy);
    const std::string first = c.grade("in --assignment 1.toml --gradebook sheet.csv");
    CHECK(c.scores() == "21=20 22=15 23=absent 29=20 ");
    CHECK_CONTAINS(first, "22: Moodle has their work as a draft");
    CHECK_CONTAINS(first, "29: no one row of the gradebook is theirs");
    CHECK(c.written("gradebook.csv") ==
          "Identifier,Grade,Last modified (grade),Feedback comments\n"
          "Participant 21,100.00,-,Warpwise: 20 of 20 (hello-world 20 of 20).\n"
          "Participant 22,75.00,-,Warpwise: 15 of 20 (hello-world 15 of 20).\n");
    CHECK_CONTAINS(c.returned(), "Bo Sample_22_assignsubmission_file_/feedback.html\n");

    adjust(c, "Bo@example.org,,override,90%,Appeal upheld\n");
    CHECK_CONTAINS(c.grade("--adjustments changes.csv"), "download a fresh worksheet");
    c.put("late/Cy Test_23_assignsubmission_file/hello_world.cpp", whole_greeting);
    c.put("late/Di Mock_24_assignsubmission_file/hello_world.cpp", whole_greeting);
    c.put("sheet.csv", worksheet_headings + worksheet_row(21, "Ada Example", sent, "20", "100.00") +
                           worksheet_row(22, "Bo Sample", sent, "19", "75.00") +
                           worksheet_row(23, "Cy Test", sent + " - 1 day 22 hours late", "22") +
                           worksheet_row(24, "Di Mock", sent + " - 3 days 22 hours late", "24"));
    CHECK_FALSE(contains(c.grade("late --gradebook sheet.csv"), "fresh worksheet,"));
    CHECK(c.scores() == "21=20 22=18 23=18 24=20 29=20 ");
    CHECK_CONTAINS(c.written("gradebook.csv"), "Participant 22,90.00,");
    CHECK_FALSE(contains(c.written("gradebook.csv"), "Participant 21"));

    // The participants' numbers are new, and a team's number is that of somebody in another team.
    c.out = "week-2";
    c.put("in2/Red_33_assignsubmission_file/hello_world.cpp", whole_greeting);
    c.put("sheet.csv", worksheet_headings + worksheet_row(31, "Ada Example", sent, "28", "", "Red") +
                           worksheet_row(32, "Cy Test", sent, "28", "", "Red") +
                           worksheet_row(33, "Bo Sample", "No submission", "", "", "Blue"));
    c.grade("in2 --assignment 2.toml --gradebook sheet.csv");
    CHECK(c.scores() == "31=20 32=18 33=absent ");
    CHECK(c.returned() == "Red_33_assignsubmission_file_/feedback.html\n");
}

TEST_CASE("one attempt's files in Moodle are never given another's time") {
    TestClass c;
    set_two_weeks(c);
    c.put("first/Ada Example_21_assignsubmission_file/hello_world.cpp", unended_greeting);
    c.put("second/Ada Example_21_assignsubmission_file/hello_world.cpp", whole_greeting);
    c.put("first.csv", worksheet_headings + worksheet_row(21, "Ada Example", "Submitted", "20"));
    c.put("second.csv",
          worksheet_headings + replace_all(worksheet_row(21, "Ada Example", "Submitted", "22", "75.00"), ",-,\n",
                                           ",-,Warpwise: 15 of 20 (hello-world 15 of 20). Come and see me.\n"));
    for (const char* out : {"sheet-first", "files-first"}) {
        c.out = out;
        c.grade("first --assignment 1.toml --gradebook first.csv");
        if (c.out == "sheet-first") {
            CHECK_CONTAINS(c.grade("--gradebook second.csv"), "grade a fresh download");
            CHECK(c.scores() == "21=15 ");
        } else {
            CHECK_CONTAINS(c.grade("second"), "Name a fresh one with --gradebook");
            CHECK(c.scores() == "21=held ");
        }
        CHECK_FALSE(contains(c.grade("second --gradebook second.csv"), "To look at"));
        CHECK_CONTAINS(c.written("gradebook.csv"), "90.00,-,\"Come and see me. Warpwise: 18 of 20");
    }
}

TEST_CASE("a misnamed file is put right for the whole of a Moodle team") {
    const TestClass c;
    c.put("in/Red_32_assignsubmission_file/main.cpp", whole_greeting);
    c.put("sheet.csv", worksheet_headings + worksheet_row(31, "Ada Example", "Submitted", "20", "", "Red") +
                           worksheet_row(33, "Cy Test", "Submitted", "20", "", "Red"));
    c.put("batch/33/hello_world.cpp", whole_greeting);
    c.grade("in --exercises hello-world --gradebook sheet.csv");
    c.grade("batch");
    CHECK(c.scores() == "31=4 33=4 ");
}

TEST_CASE("blind marking in a German Moodle") {
    TestClass c;
    set_two_weeks(c);
    c.put("in/Teilnehmer_in_21_assignsubmission_file/hello_world.cpp", whole_greeting);
    c.put("sheet.csv",
          "\xEF\xBB\xBFID;Status;Bewertung;Bestwertung;\"Bewertung kann geändert werden\";\"Zuletzt geändert "
          "(Abgabe)\";\"Zuletzt geändert (Bewertung)\"\n"
          "Teilnehmer/in21;\"Zur Bewertung abgegeben - 2 Tage 1 Stunde zu spät\";;10,00;Ja;\"Samstag, 23. Januar 2027, "
          "01:00\";-\n");
    c.grade("in --assignment 1.toml --gradebook sheet.csv");
    CHECK(c.written("gradebook.csv") ==
          "\xEF\xBB\xBFID;Bewertung;Zuletzt geändert (Bewertung)\nTeilnehmer/in21;8,00;-\n");
}

std::string brightspace_export(const std::string& ada, const std::string& bo) {
    return "OrgDefinedId,Username,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:100 Weight:5>,"
           "Lab 2 Points Grade <Numeric MaxPoints:50>,End-of-Line Indicator\r\n"
           "#001,#ada,Example,Ada," +
           ada + ",,#\r\n#002,#bo,Sample,Bo," + bo +
           ",,#\r\n#003,#cy,Test,Cy,,,#\r\n"
           "#004,#di,Mock,Di,,,#\r\n#005,#di2,Mock,Di,,,#\r\n";
}

TEST_CASE("two weeks on Brightspace") {
    TestClass c;
    set_two_weeks(c);
    c.put("in/index.html", "<html></html>");
    c.put("in/7001-88 - Ada Example - Jan 19, 2027 1015 PM/hello_world.cpp", unended_greeting);
    c.put("in/7001-88 - Ada Example - Jan 20, 2027 905 AM/hello_world.cpp", whole_greeting);
    c.put("in/7002-88 - Bo Sample - Jan 20, 2027 1159 PM/hello_world.cpp", unended_greeting);
    c.put("in/7004-88 - Di Mock - Jan 18, 2027 1200 PM/hello_world.cpp", whole_greeting);
    c.put("book.csv", brightspace_export("", ""));
    CHECK_CONTAINS(c.grade("in --assignment 1.toml --gradebook book.csv"),
                   "7004: no one row of the gradebook is theirs");
    const std::string headings =
        "OrgDefinedId,Username,Lab 1 Points Grade <Numeric MaxPoints:100 Weight:5>,End-of-Line Indicator\r\n";
    CHECK(c.written("gradebook.csv") == headings + "#001,#ada,100.00,#\r\n#002,#bo,75.00,#\r\n");

    c.put("book.csv", brightspace_export("100", "75"));
    c.put("late/7003-88 - Cy Test - Jan 22, 2027 1201 AM/hello_world.cpp", whole_greeting);
    adjust(c, "002,,override,17,Appeal upheld\ndi2,,work,7004,Asked them\n");
    c.grade("late --gradebook book.csv --adjustments changes.csv");
    CHECK(c.written("gradebook.csv") == headings + "#002,#bo,85.00,#\r\n#003,#cy,90.00,#\r\n#005,#di2,100.00,#\r\n");

    c.put("book.csv", replace_all(brightspace_export("100", "85"), "#005,#di2,Mock,Di,,,#\r\n", ""));
    CHECK_CONTAINS(c.grade("--gradebook book.csv"), "says that this work is by di2, so it is held");
    CHECK_FALSE(contains(c.written("gradebook.csv"), "#di"));

    c.out = "week-2";
    c.put("in2/7003-89 - Cy Test - Jan 28, 2027 800 AM/hello_world.cpp", whole_greeting);
    c.grade("in2 --assignment 2.toml --gradebook book.csv");
    CHECK_CONTAINS(c.written("gradebook.csv"), "MaxPoints:50>,End-of-Line Indicator\r\n#003,#cy,45.00,#\r\n");
}

std::string blackboard_export(const std::string& ada, const std::string& bo) {
    return "\"Last Name\",\"First Name\",\"Username\",\"Student ID\",\"Total [Total Pts: up to 40 Score] |1\","
           "\"Lab 1 [Total Pts: 20 Score] |61\",\"Lab 2 [Total Pts: 20 Score] |62\"\n"
           "\"Example\",\"Ada\",\"a_example\",\"1\",\"\",\"" +
           ada + "\",\"\"\n\"Sample\",\"Bo\",\"204060\",\"2\",\"\",\"" + bo +
           "\",\"\"\n\"Test\",\"Cy\",\"ctest\",\"3\",\"\",\"\",\"\"\n";
}

void attempt(const TestClass& c, const std::string& prefix, const std::string& user, const std::string& time,
             const std::string& answer) {
    const std::string stem = prefix + "_" + user + "_attempt_2027-01-" + time;
    c.put(stem + ".txt", "Name: A Student (" + user + ")\nAssignment: Lab\n");
    c.put(stem + "_hello_world.cpp", answer);
}

TEST_CASE("two weeks on Blackboard") {
    TestClass c;
    set_two_weeks(c);
    attempt(c, "in/CS_101_2027_Lab 1", "a_example", "19-10-11-12", unended_greeting);
    attempt(c, "in/CS_101_2027_Lab 1", "a_example", "20-08-00-00", whole_greeting);
    attempt(c, "in/CS_101_2027_Lab 1", "204060", "20-23-59-30", unended_greeting);
    c.put("book.csv", blackboard_export("Needs Grading", "Needs Grading"));
    c.grade("in --assignment 1.toml --gradebook book.csv");
    CHECK(c.scores() == "204060=15 a_example=20 ctest=absent ");
    const std::string headings = "\"Username\",\"Lab 1 [Total Pts: 20 Score] |61\"\n";
    CHECK(c.written("gradebook.csv") == headings + "\"a_example\",\"20.00\"\n\"204060\",\"15.00\"\n");

    c.put("book.csv", blackboard_export("20.00", "15.00"));
    attempt(c, "late/CS_101_2027_Lab 1", "ctest", "22-09-00-00", whole_greeting);
    adjust(c, "Bo Sample,,override,16,Appeal upheld\n");
    c.grade("late --gradebook book.csv --adjustments changes.csv");
    CHECK(c.written("gradebook.csv") == headings + "\"204060\",\"16.00\"\n\"ctest\",\"18.00\"\n");

    c.out = "week-2";
    attempt(c, "in2/Lab 2", "ctest", "28-09-00-00", whole_greeting);
    attempt(c, "in2/Lab 2", "204060", "28-09-00-00", whole_greeting);
    c.grade("in2 --assignment 2.toml --gradebook book.csv");
    CHECK(c.scores() == "204060=20 a_example=absent ctest=18 ");

    c.out = "week-1";
    const std::string scores = c.scores();
    CHECK_CONTAINS(c.grade("in2"), "more than one assignment: CS_101_2027_Lab 1, Lab 2");
    REQUIRE(c.shell("cd week-1/.ledger && cp class-before.json class.json").succeeded());
    CHECK_FALSE(contains(c.grade(""), "more than one assignment"));
    CHECK(c.scores() == scores);
}

TEST_CASE("a lone Blackboard file, with no receipt, goes to the whole of its username") {
    const TestClass c;
    c.put("in/Lab 1_a_example_attempt_2027-01-19-09-00-00_hello_world.cpp", whole_greeting);
    c.put("book.csv", replace_all(blackboard_export("", ""), "ctest", "example"));
    c.grade("in --exercises hello-world --gradebook book.csv --column 'Lab 1'");
    CHECK(c.scores() == "204060=absent a_example=4 example=absent ");
}

TEST_CASE("a late file that is given its right name is still late") {
    TestClass c;
    set_two_weeks(c);
    attempt(c, "in/Lab 1", "ctest", "19-09-00-00", unended_greeting);
    c.put("in/Lab 1_ctest_attempt_2027-01-22-09-00-00_final.cpp", whole_greeting);
    CHECK_CONTAINS(c.grade("in --assignment 1.toml"), "may be a better answer");
    c.put("batch/ctest/hello_world.cpp", whole_greeting);
    CHECK_CONTAINS(c.grade("batch"), "Days late: 2");
    CHECK(c.scores() == "ctest=18 ");
}

}  // namespace
}  // namespace warpwise::test
