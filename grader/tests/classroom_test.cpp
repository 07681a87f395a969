// `grade` through a term: the first run, a rerun, a late batch, adjustments, an appeal and an interruption.

#include "tests/test_class.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

std::string as_utf16(const std::string& text) {
    std::string out = "\xFF\xFE";
    for (const char c : text) out += {c, '\0'};
    return out;
}

}  // namespace

TEST_CASE("a class is graded, and graded again as late work and adjustments come") {
    const TestClass c;
    c.put("in/exampleada_1_51_hello_world.cpp", whole_greeting);
    c.put("in/samplebo_LATE_2_52_Hello_World-1.cpp", as_utf16(whole_greeting));
    c.put("in/testcy_3_53_hello_world.cpp", unended_greeting);
    c.put("in/=<b>mock_4_54_hello_world.cpp", unended_greeting);
    c.put("in/dummydi_5_55_main.cpp", whole_greeting);
    const std::string book =
        "Student,ID,Section,Lab (9)\r\n  Points "
        "Possible,,,10\r\nAda,1,A,\r\nCy,3,A,\r\nDi,5,A,\r\nEd,6,A,\r\n";
    c.put("book.csv", book);
    const std::string first = c.grade("in --exercises hello-world --seed 918273645 --gradebook book.csv --column Lab");
    CHECK(c.scores() == "1=4 2=4 3=3 4=3 5=held 6=absent ");
    CHECK_CONTAINS(first, "4 of 4 answers graded");
    CHECK_CONTAINS(first, "dummydi_5_55_main.cpp: it is not a file of these exercises");
    CHECK(c.written("gradebook.csv") == "Student,ID,Section,Lab (9)\r\nAda,1,A,10.00\r\nCy,3,A,7.50\r\n");
    CHECK(c.written("students/3/hello_world.cpp") == unended_greeting);
    CHECK_CONTAINS(c.written("students/3/feedback.txt"), "stops in mid-line");
    CHECK_CONTAINS(c.written("results.json"), "918273645");
    CHECK(c.shell("grep -r 918273645 out/students out/index.html out/grades.csv").code == 1);
    CHECK_CONTAINS(c.written("grades.csv"), "2,samplebo,4,4,4,late,");
    CHECK_CONTAINS(c.written("grades.csv"), "4,'=<b>mock,");
    CHECK_CONTAINS(c.written("index.html"), "=&lt;b&gt;mock");
    CHECK_FALSE(contains(c.written("index.html"), "<b>mock"));
    CHECK_CONTAINS(c.written("index.html"), "<td>50%</td><td>2 × ");

    const std::string results = c.written("results.json");
    const std::string again = c.grade("in");
    CHECK(c.written("results.json") == results);
    CHECK_FALSE(contains(again, "answers graded"));
    CHECK_FALSE(contains(again, "Scores that changed"));

    c.put("late/testcy_LATE_3_61_hello_world.cpp", whole_greeting + "// mended\n");
    c.put("late/fakeed_LATE_6_62_hello_world.cpp", whole_greeting);
    c.put("changes.csv", "student,exercise,action,value,reason\n6,,penalty,50%,two days late\n7,,excuse,,ill\n");
    const std::string late = c.grade("late --adjustments changes.csv");
    CHECK(c.scores() == "1=4 2=4 3=4 4=3 5=held 6=2 ");
    CHECK_CONTAINS(late, "1 of 1 answers graded");
    CHECK_CONTAINS(late, "3: was 3 of 4, and is 4 of 4");
    CHECK_CONTAINS(late, "changes.csv:3 was not applied");

    // The first download, with a name put right, undoes neither the late work nor the adjustments.
    fs::rename(c.root() / "in/dummydi_5_55_main.cpp", c.root() / "in/dummydi_5_55_hello_world.cpp");
    CHECK_FALSE(contains(c.grade("in"), "main.cpp"));
    CHECK(c.scores() == "1=4 2=4 3=4 4=3 5=4 6=2 ");
    CHECK_CONTAINS(c.written("students/6/feedback.txt"), "two days late");
    CHECK_CONTAINS(c.written("gradebook.csv"), "Ed,6,A,5.00\r\n");

    const std::string replay = c.grade("--replay 4");
    CHECK_CONTAINS(replay, "stops in mid-line");
    CHECK_CONTAINS(replay, "That is the score on record");

    const fs::path checks = c.folder("hello-world") / "checks.cpp";
    write_file(checks, replace_all(read_file(checks), "the line\", 1", "the line\", 3"));
    CHECK_CONTAINS(c.grade(""), "4: was 3 of 4, and is 3 of 6");
    CHECK(c.scores() == "1=6 2=6 3=6 4=3 5=6 6=3 ");
}

TEST_CASE("a run that is killed goes on from where it was") {
    const TestClass c;
    for (const std::string name : {"ada", "bo", "cy"})
        c.put("in/" + name + "/hello_world.cpp", whole_greeting + "// " + name);
    c.shell(
        "warpwise grade in --out out --exercises hello-world --jobs 1 --allow-unsandboxed >log "
        "2>&1 & "
        "while ! grep -qs -e 'answers graded' log && kill -0 $!; do sleep 0.02; done; kill -9 $!; "
        "wait");
    CHECK_FALSE(contains(c.grade("in"), "of 3 answers"));
    CHECK(c.scores() == "ada=4 bo=4 cy=4 ");
}

TEST_CASE("a fault of the machine holds a score, and is no zero") {
    const TestClass c;
    c.put("in/ada/hello_world.cpp", whole_greeting);
    const std::string book = "Student,ID,SIS Login ID,Lab (9)\nPoints Possible,,,10\nAda,1,ada,\n";
    c.put("book.csv", book);
    // With a file where the folder of verdicts belongs, none can be stored.
    c.put("none/ada/notes.txt", "");
    c.grade("none --exercises hello-world");
    fs::remove_all(c.root() / "out/.ledger/verdicts");
    c.put("out/.ledger/verdicts", "");
    CHECK_CONTAINS(c.grade("in --gradebook book.csv --column Lab", 2), "through no fault of theirs");
    CHECK(c.scores() == "ada=held ");
    CHECK(c.written("gradebook.csv") == "Student,ID,SIS Login ID,Lab (9)\n");
    fs::remove(c.root() / "out/.ledger/verdicts");
    CHECK_CONTAINS(c.grade(""), "ada: was held for review, and is 4 of 4");
}

TEST_CASE("a roster names the class, and people mark its reports") {
    const TestClass c;
    c.put("week.toml", "format = 1\ntitle = \"Week\"\n[exercises]\nhello-world = 80\n[parts]\nreport = 20\n");
    c.put("roster.csv",
          "Username;First name;Last "
          "name;Email\r\nada;Ada;Example;ada@example.org\r\nbo;Bo;Sample;bo@example.org\r\ncy;Cy;Test;cy@example."
          "org\r\n");
    c.put("in/ada/hello_world.cpp", whole_greeting);
    c.put("in/bo/hello_world.cpp", unended_greeting);
    const std::string first = c.grade("in --assignment week.toml --roster roster.csv");
    CHECK(c.scores() == "ada=held bo=held cy=absent ");
    CHECK_CONTAINS(first, "held until report is marked: 2");
    CHECK_CONTAINS(first, "Handed in nothing\n  cy: Test, Cy");

    const std::string headings = "student,part,marks,comment\n";
    c.put("a.csv", headings + "Ada Example,report,17,\"Clear, <b>short</b>\"\nnobody,report,1,\n");
    c.put("b.csv", headings + "BO@example.org,Report,50%,\nada,report,12,\n");
    CHECK_CONTAINS(c.grade("--marks a.csv --marks b.csv"), "a.csv:2 and b.csv:3 disagree about report");
    CHECK(c.scores() == "ada=held bo=70 cy=absent ");
    CHECK_CONTAINS(c.written("index.html"), "a.csv:3 was not applied");

    c.put("b.csv", headings + "bo,report,10,\n");
    CHECK_CONTAINS(c.grade(""), "b.csv has been edited");
    c.put("changes.csv", "student,exercise,action,value,reason\n\"Test, Cy\",,override,0,Nothing came\n");
    c.grade("--marks b.csv --adjustments changes.csv");
    CHECK(c.scores() == "ada=97 bo=70 cy=0 ");
    CHECK_CONTAINS(c.written("students/ada/feedback.html"), "report: Clear, &lt;b&gt;short");
    CHECK_CONTAINS(c.written("students/bo/feedback.txt"), "3 of 4 points makes 60 of 80 marks");
    CHECK_CONTAINS(c.written("index.html"), "Mean 55.67%, median 70%");

    c.put("c.csv", headings + "bo,report,21,\n");
    CHECK_CONTAINS(c.grade("--marks c.csv", 2), "c.csv:2: the marks for report must be from 0 to 20");
    CHECK_FALSE(contains(c.grade(""), "c.csv"));
}

TEST_CASE("results that release 0ec286c made open with their scores, here and from another path") {
    TestClass c;
    const fs::path stored = source_root / "grader/tests/stored/results-format-1";
    fs::copy(stored, c.root() / c.out, fs::copy_options::recursive);
    const std::string scores = "1=100 2=90 3=50 4=held 5=90 ";
    REQUIRE(c.scores() == scores);

    const std::string opened = c.grade("");
    CHECK(c.scores() == scores + "6=absent ");
    CHECK_FALSE(contains(opened, "answers graded"));
    CHECK_FALSE(contains(opened, "Scores that changed"));
    CHECK_CONTAINS(c.written("students/5/feedback.txt"), "Two days late");
    CHECK_CONTAINS(c.written("gradebook.csv"), "Sample Bo,2,A,9.00");

    // The grade that the release put there is ours to replace.
    c.put("book.csv", read_file(stored / "gradebook.csv"));
    c.put("late/samplebo_2_90_hello_world.cpp", whole_greeting + "// mended\n");
    fs::rename(c.root() / c.out, c.root() / "moved");
    c.out = "moved";
    CHECK_CONTAINS(c.grade("late --gradebook book.csv"), "1 of 1 answers graded");
    CHECK(c.written("gradebook.csv") == "Student,ID,Section,Week 1 (9)\nSample Bo,2,A,10.00\n");
    c.grade("--regrade all");
    CHECK(c.scores() == "1=100 2=100 3=50 4=held 5=90 6=absent ");
    CHECK_FALSE(contains(c.written("results.json"), "inherited"));
}
