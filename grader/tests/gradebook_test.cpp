// Gradebooks and adjustments, as platforms export them and spreadsheets save them.

#include "classroom/gradebook.h"

#include "classroom/adjustments.h"
#include "classroom/enrolment.h"
#include "support/error.h"
#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

/// Work that earned that much, out of 8.
struct Work {
    Person student;
    Platform platform;
    double earned = 8;
    bool is_excused = false;
    bool is_held = false;
};

/// The rows of the upload, without its headings, and then a "!" for each flag.
std::string filled(const std::string& book, const std::vector<Work>& works, const std::string& column = "",
                   bool overwrites = false) {
    std::map<std::string, Ledger::Student> students;
    for (const Work& work : works) students[work.student.id] = {.person = work.student, .platform = work.platform};
    const ClassList list(book, "book.csv", column);
    std::vector<Standing> standings = enrol(students, &list, nullptr);
    for (Standing& standing : standings) {
        for (const Work& work : works) {
            if (work.student.id != standing.work) continue;
            standing.total = {work.earned, 8};
            standing.is_excused = work.is_excused;
            standing.is_held = work.is_held;
        }
    }
    Uploads uploads;
    std::string csv = Gradebook(list, "book.csv", column, "Week 1").upload(standings, uploads, overwrites).csv;
    csv = replace_all(replace_all(csv, "\r\n", "\n"), "\r", "\n");
    for (const Standing& standing : standings) csv += std::string(standing.flags.size(), '!');
    return csv.substr(csv.find('\n') + 1);
}

template <class Action>
std::string refusal(const Action& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "it was accepted";
}

/// With "|" between the cells, and "~" for the decimal mark.
std::string canvas(const std::string& ada, const std::string& zoe) {
    return "Student|ID|SIS User ID|SIS Login ID|Section|Quiz (7)|Week 1 (8)|Current Score\n"
           "|||||Manual Posting||\n"
           "    Points Possible|||||5~00|20~00|(read only)\n"
           "\"Example, Ada \"\"A\"\"\"|11|0071|ada@example.org|\"A\nB\"|4~50|" +
           ada + "|90~00\n|||||||\n\n\"Sample, Zoë\"|12|11|zoe|A| 3~00 |" + zoe +
           "|60~00\n\"Student, Test\"|13||test|A|EX|7~00|";
}

std::string moodle(const std::string& ada, const std::string& zoe) {
    return "Identifier|\"Full name\"|\"Email address\"|Grade|\"Maximum Grade\"|\"Last modified "
           "(grade)\"\n"
           "\"Participant 11\"|\"Ada Example\"|ada@example.org|" +
           ada + "|20~00|-\n\"Participant 12\"|\"Zoë Sample\"|zoe@example.org|" + zoe +
           "|20~00|\"Monday, 1 April\"\n\"Participant 13\"|\"Bo "
           "Test\"|bo@example.org|7~00|20~00|-\n";
}

std::string saved(const std::string& text, const std::string& separator = ",", const std::string& mark = ".") {
    return replace_all(replace_all(text, "|", separator), "~", mark);
}

std::vector<Adjustment> adjustments_in(const std::string& lines) {
    static const Assignment assignment{.exercises = Course(source_root).select({"hello-world", "saxpy"})};
    return read_adjustments(lines, "changes.csv", assignment);
}

const std::string headings = "student,exercise,action,value,reason\n";

Standing adjusted(const std::string& lines) {
    Standing standing{.items = {{.name = "hello-world", .marks = {3, 4}}, {.name = "saxpy", .marks = {2, 6}}}};
    add_up_with_adjustments(standing, adjustments_in(headings + lines));
    return standing;
}

}  // namespace

TEST_CASE("the upload has one column of grades, however the export was saved") {
    using Way = std::function<std::string(const std::string&)>;
    const Way commas = [](const std::string& text) { return saved(text); };
    const Way tabs = [](const std::string& text) { return saved(text, "\t"); };
    const Way semicolons = [](const std::string& text) { return saved(text, ";", ","); };
    const std::vector<std::pair<Way, Way>> ways{
        {commas, commas},
        {tabs, tabs},
        {[](const std::string& text) { return "\xEF\xBB\xBF" + replace_all(saved(text), "\n", "\r\n"); }, commas},
        {[](const std::string& text) { return replace_all(saved(text), "\n", "\r"); }, commas},
        {[&](const std::string& text) { return "sep=;\n;;\n" + replace_all(semicolons(text), "ë", "\xEB"); },
         semicolons}};
    for (const auto& [way, as_uploaded] : ways) {
        CHECK(filled(way(moodle("", "")), {{{"11", "Ada Example"}, Platform::moodle, 3}}) ==
              as_uploaded("Participant 11|7~50|-\n"));
        const std::string upload = filled(way(canvas("", "")), {{{"zoe sample", "zoe sample"}, Platform::none, 0}});
        CHECK(replace_all(upload, "\"", "") == as_uploaded("Sample, Zoë|12|11|zoe|A|0~00\n"));
    }
}

TEST_CASE("a bonus, an excusal, a held score, and a grade that is somebody else's") {
    const Person zoe{"12", "Zoë Sample"};
    const std::string row = "\"Sample, Zoë\",12,11,zoe,A,";
    CHECK(filled(saved(canvas("", "")), {{zoe, Platform::canvas, 10}}) == row + "25.00\n");
    CHECK(filled(saved(canvas("", "")), {{zoe, Platform::canvas, 4, true}}) == row + "EX\n");
    CHECK(filled(saved(moodle("", "")), {{zoe, Platform::moodle, 10}}).starts_with("Participant 12,20.00,"));
    CHECK(filled(saved(moodle("", "")), {{zoe, Platform::moodle, 4, true}}) == "!");
    CHECK(filled(saved(canvas("", "")), {{zoe, Platform::canvas, 4, false, true}}).empty());
    CHECK(filled(saved(canvas("", "20")), {{zoe, Platform::canvas}}).empty());
    for (const char* present : {"EX", "2", "0"}) {
        CHECK(filled(saved(canvas("", present)), {{zoe, Platform::canvas}}) == "!");
        CHECK(filled(saved(canvas("", present)), {{zoe, Platform::canvas}}, "", true) == row + "20.00\n");
    }
}

TEST_CASE("no grade goes to a row that may be another's") {
    const std::string book = saved(canvas("", ""));
    CHECK(filled(book, {{{"99", "samplezoe"}, Platform::canvas}}) == "!");
    CHECK(filled(book, {{{"11", "11"}, Platform::none}}) == "!");
    CHECK(filled(book, {{{"12", "samplezoe"}, Platform::canvas}, {{"zoe", "zoe"}, Platform::none}}) == "!!");
    CHECK(filled(saved(moodle("", "")), {{{"12", "Team Red"}, Platform::moodle}}) == "!");
    for (const char* name : {"Ada Example", "Example Ada"})
        CHECK(filled(saved(moodle("", "")), {{{"99", name}, Platform::moodle}}) == "!");
    CHECK(filled(replace_all(saved(moodle("", "")), "Bo Test", "Ada Example"),
                 {{{"Ada Example", "Ada Example"}, Platform::none}}) == "!");
    CHECK(filled("Username,Last Name,First Name,Week 1 Points Grade <Numeric MaxPoints:8>,End-of-Line "
                 "Indicator\n#li,Li,Wei,,#\n",
                 {{{"71", "Wei Li"}, Platform::brightspace}, {{"72", "Wei Li"}, Platform::brightspace}}) == "!!");
    // Gradescope's ids are the institution's.
    CHECK(filled(book, {{{"11", "Z. Sample", "z@example.org"}, Platform::gradescope}})
              .starts_with("\"Sample, Zoë\",12,"));
}

TEST_CASE("the column is named, or else the choice is asked for") {
    const std::string book = replace_all(saved(canvas("", "")), "Week 1", "Lab");
    CHECK_CONTAINS(refusal([&] { filled(book, {}); }), "\"Quiz (7)\", \"Lab (8)\"");
    CHECK(filled(book, {{{"12", "samplezoe"}, Platform::canvas}}, "lab").ends_with(",20.00\n"));
    CHECK_CONTAINS(refusal([] { filled("Student,ID,Section,Midterm (5)\nPoints Possible,,,50\nAda,1,A,\n", {}); }),
                   "no column called \"Week 1\"");
    CHECK(filled("ID;Name;Cijfer;Maximum\nDeelnemer 11;Ada;;10,00\n", {{{"11", "Ada"}, Platform::moodle, 2}},
                 "Cijfer") == "Deelnemer 11;2,50\n");
    CHECK_CONTAINS(refusal([] { filled("id,name,one,two\n1,Ada,,3\n2,Bo,,4\n", {}, "one"); }), "how many points");
    CHECK_CONTAINS(refusal([] { filled("Student,ID,Lab\nAda,1,\n", {}); }), "Points Possible");
    CHECK_CONTAINS(refusal([] { filled("id,name\n1,Ada\n", {}); }), "--roster");
    CHECK_CONTAINS(refusal([] { filled("PK\x03\x04", {}); }), "Save it as CSV");
}

TEST_CASE("adjustments apply in one order, however they are listed") {
    CHECK(adjusted("").total.earned == 5);
    CHECK(adjusted("ada,,penalty,10%,late\nada,saxpy,override,6,appeal\n").total.earned == 8);
    CHECK(adjusted("ada,saxpy,penalty,\"2,5\",copied\n").total.earned == 3);
    CHECK(adjusted("ada,,penalty,1,late\nada,,override,50 %,oral\n").total.earned == 4);
    CHECK(adjusted("ada,saxpy,excuse,,ill\n").total.possible == 4);
    CHECK(adjusted("ada,,Excuse,,ill\n").is_excused);
    CHECK(adjustments_in("\xEF\xBB\xBFStudent;Exercise;Action;Value;Reason\r\n;;;;\r\nada;;penalty;2,5;late\r\n")
              .at(0)
              .value == 2.5);
}

TEST_CASE("an adjustment that could be misread is refused, by its line") {
    for (const char* line :
         {"ada,,penalty,2,5,late\n", "ada,,penalty,-2,late\n", "ada,,penalty,2,\n", "ada,,bonus,2,good\n",
          "ada,saxby,excuse,,ill\n", "ada,,penalty,2,\"late\nbo,,penalty,1,late\n"})
        CHECK_CONTAINS(refusal([&] { adjustments_in(headings + line); }), "changes.csv:2");
    CHECK_CONTAINS(refusal([] { adjustments_in("student,task,action,reason\nada,saxpy,excuse,ill\n"); }), "exercise");
}

TEST_CASE("an adjustment finds its student, and a slip in one is noticed") {
    std::vector<Standing> standings{{.student = {"1", "Ada Example"}, .other_ids = {"s007"}},
                                    {.student = {"2", "Bo Example", "bo@example.org"}}};
    std::vector<std::string> warnings;
    auto own = assign_adjustments(adjustments_in(headings + "\"Example, "
                                                            "Ada\",,penalty,1,late\nS007,,penalty,1,late\nBO@example."
                                                            "org,,override,1,a\n2,,override,2,b\nCy,,excuse,,ill\n"),
                                  standings, warnings);
    CHECK(own["1"].size() == 1);
    CHECK(standings[1].is_held);
    CHECK_CONTAINS(warnings.at(0), "changes.csv:3 repeats changes.csv:2");
    CHECK_CONTAINS(warnings.at(1), "changes.csv:6 was not applied");
    CHECK(adjusted("ada,saxpy,override,60,appeal\n").is_held);
    CHECK(adjusted("ada,saxpy,override,200%,prize\n").total.earned == 15);

    standings[1].student.name = "Ada Example";
    CHECK_CONTAINS(refusal([&] { student_called(standings, "ada example", "here"); }), "1 or 2");
}

TEST_CASE("no cell is written as a formula") {
    CHECK(csv_line({"=1+1", " @x", "-2", "a,\"b\"", "3"}) == "'=1+1,' @x,'-2,\"a,\"\"b\"\"\",3\r\n");
}
