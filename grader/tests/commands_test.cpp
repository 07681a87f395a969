#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

void expect_refusal(const Outcome& outcome, const std::string& cause) {
    CHECK(outcome.code == 2);
    CHECK_CONTAINS(outcome.output, cause);
}

bool is_done(const TestCourse& course) {
    return Json::parse(course.command({"list", "--json"}).output)["exercises"][0]["done"];
}

}  // namespace

TEST_CASE("a student goes from the first starter to the next exercise") {
    const TestCourse course;
    const Json listed = Json::parse(course.command({"list", "--json"}).output);
    CHECK(listed["format"] == 1);
    CHECK(listed["exercises"][0]["files"] == Json{"exercises/01-hello/hello-world/hello_world.cpp"});
    CHECK(listed["exercises"][2]["id"] == "saxpy");

    const Outcome first = test::warpwise({}, course.folder("saxpy"));
    CHECK(first.code == 1);
    CHECK(first.output.starts_with("hello-world"));
    CHECK_FALSE(contains(first.output, "\033"));

    write_file(course.file("hello-world"), course.reference("hello-world"));
    CHECK_CONTAINS(course.command({}).output, "Next: word-count");
    CHECK(is_done(course));
    course.check("hello-world", "int main() {}");
    CHECK_FALSE(is_done(course));
}

TEST_CASE("--solution and --from leave progress alone") {
    const TestCourse course;
    CHECK(course.command({"check", "1", "--solution"}).code == 0);
    write_file(course.root() / "upload" / "hello_world.cpp", course.reference("hello-world"));
    CHECK(course.command({"check", "01-hello", "--from", "upload"}).code == 0);
    CHECK_FALSE(is_done(course));
}

TEST_CASE("progress of format 1 opens; a damaged file is kept, and a newer one untouched") {
    const TestCourse course;
    const fs::path path = course.root() / ".warpwise" / "progress.json";
    write_file(path, R"({"format": 1, "exercises": {"hello-world": {"passed": true, "speed_unmeasured": false}}})");
    CHECK(is_done(course));
    write_file(path, "{broken");
    CHECK_CONTAINS(course.command({"list"}).output, "damaged");
    CHECK(read_file(course.root() / ".warpwise/backups/progress.1.json") == "{broken");
    write_file(path, R"({"format": 2})");
    expect_refusal(course.command({"list"}), "newer version");
    CHECK(read_file(path) == R"({"format": 2})");
}

TEST_CASE("a seed repeats its inputs, and another seed changes them") {
    const TestCourse course;
    const auto report = [&](const char* seed) {
        return Json::parse(course.command({"check", "saxpy", "--json", "--seed", seed}).output)["exercises"];
    };
    CHECK(report("7") == report("7"));
    CHECK(report("7") != report("8"));
}

TEST_CASE("wrong usage is exit code 2, with its cause") {
    const TestCourse course;
    expect_refusal(course.command({"check", "saxpi"}), "Did you mean saxpy?");
    expect_refusal(course.command({"check", "word_count"}), "Did you mean word-count?");
    expect_refusal(course.command({"chek"}), "Did you mean check?");
    expect_refusal(course.command({"check", "saxpy", "--backend", "gpu"}), "needs a working GPU");
    expect_refusal(course.command({"check", "saxpy", "--backend", "tpu"}), "tpu");
    expect_refusal(course.command({"check", "saxpy", "--seed", "-1"}), "--seed");
    expect_refusal(course.command({"check", "saxpy", "--from", "nowhere"}), "nowhere");
    expect_refusal(course.command({"run", "nothing.cu"}), "cannot read nothing.cu");
    expect_refusal(test::warpwise({"list"}, "/"), "no course here");
}

TEST_CASE("a broken manifest gets its file, line and cause") {
    const TestCourse course;
    const auto with = [&](const std::string& manifest) {
        write_file(course.folder("saxpy") / "exercise.toml", manifest);
        return course.command({"check", "saxpy"});
    };
    const std::string start = "format = 1\ntitle = 'T'\norder = 1\n";
    expect_refusal(with(start + "minutes = 'ten'\n"), "saxpy/exercise.toml:4: `minutes` must be a whole number");
    expect_refusal(with(start + "minuts = 1\n"),
                   "exercise.toml:4: `minuts` is not a known key. Did you mean `minutes`?");
    expect_refusal(with(start + "minutes = = 1\n"), "exercise.toml:4: ");
    expect_refusal(with(start + "minutes = 1\n"), "`files` is missing");
    expect_refusal(with(start + "minutes = 1\nfiles = ['../x.cu']\n"), "exercise.toml:5: `files` must name");
    expect_refusal(with("format = 2\n"), "exercise.toml:1: `format` is newer");
}

TEST_CASE("starters are written again only with a backup") {
    const TestCourse course;
    CHECK(course.command({"starters", "--check"}).code == 0);
    write_file(course.file("saxpy"), "my work");
    CHECK(course.command({"starters", "--check"}).code == 1);
    CHECK(read_file(course.file("saxpy")) == "my work");
    CHECK(course.command({"starters"}).code == 0);
    CHECK(read_file(course.root() / ".warpwise/backups/saxpy.1.cu") == "my work");
    CHECK(course.command({"starters", "--check"}).code == 0);
}

TEST_CASE("verify ignores the student's edits, and notices a course that proves nothing") {
    const TestCourse course;
    const fs::path solution = course.root() / "solutions/01-hello/hello-world";
    write_file(course.file("hello-world"), course.reference("hello-world"));
    CHECK(course.command({"verify", "hello-world"}).code == 0);

    write_file(solution / "wrong/right.cpp",
               "// expect: check \"it ends the line\"\n" + course.reference("hello-world"));
    write_file(solution / "wrong/marked_amiss.cpp", "// expect: compile-error\n// <-- here\nint main() { x; }\n");
    write_file(solution / "hello_world.cpp", "// TODO\n" + course.reference("hello-world"));
    const Outcome outcome = course.command({"verify", "hello-world"});
    CHECK(outcome.code == 1);
    CHECK_CONTAINS(outcome.output, "the starter: it earns points");
    CHECK_CONTAINS(outcome.output, "wrong/right.cpp: the check \"it ends the line\" does not catch it");
    CHECK_CONTAINS(outcome.output, "line 3, which is not marked");
}

TEST_CASE("a check that expects nothing is the course's fault, not a pass") {
    const TestCourse course;
    write_file(course.folder("hello-world") / "checks.cpp",
               "#include <warpwise/checks.h>\nCORRECTNESS_CHECK(\"idle, really\", 1) {}\n");
    expect_refusal(course.command({"check", "hello-world"}), "expects nothing");
}

TEST_CASE("a program gets arguments and standard input") {
    const TestCourse course;
    write_file(course.folder("hello-world") / "checks.cpp", R"(#include <warpwise/checks.h>
#include <warpwise/program.h>
CORRECTNESS_CHECK("it echoes", 1) { warpwise::expect_output(warpwise::run_program({"a b"}, "41\n"), "a b 42"); }
)");
    const std::string program =
        "#include <iostream>\nint main(int, char** v) { int n; std::cin >> n; std::cout << v[1] << ' ' << n + STEP; }";
    CHECK(course.check("hello-world", replace_all(program, "STEP", "1"))["status"] == "passed");
    CHECK_CONTAINS(course.check("hello-world", replace_all(program, "STEP", "2"))["checks"][0]["message"],
                   R"(the arguments "a b" and the input "41\n")");
}
