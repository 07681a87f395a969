// Hints, solutions, resets and progress, as a student meets them.

#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

Json listed(const TestCourse& course, int index) {
    return Json::parse(course.command({"list", "--json"}).output)["exercises"][index];
}

}  // namespace

TEST_CASE("hints come one at a time, and the first fits the failure") {
    const TestCourse course;
    const fs::path manifest = course.folder("saxpy") / "exercise.toml";
    const std::string text = read_file(manifest);
    write_file(manifest, text.substr(0, text.find("[hint_for]")) +
                             "[hint_for]\n\"arrays of any other length are updated\" = 'Count the *blocks*.'\n");
    const auto hint = [&] { return course.command({"hint", "saxpy"}).output; };
    const std::string reference = course.reference("saxpy");

    write_file(course.file("saxpy"), replace_all(reference, "if (i < n) {", "{"));
    const std::string first = hint();
    CHECK_CONTAINS(first, "About the out-of-bounds at line 9");
    CHECK_FALSE(contains(first, "Hint 1"));
    const std::string second = hint();
    CHECK_CONTAINS(second, "Hint 1 of 3");
    CHECK_FALSE(contains(second, "Hint 2"));

    write_file(course.file("saxpy"),
               replace_all(reference, "(n + threads_per_block - 1) / threads_per_block", "n / 256 + (n < 256)"));
    CHECK(hint().ends_with("Count the blocks.\n"));
    CHECK_CONTAINS(hint(), "Hint 2 of 3");
    CHECK_CONTAINS(hint(), "Hint 3 of 3");
    CHECK_CONTAINS(hint(), "That is every hint");

    write_file(course.file("saxpy"), reference);
    CHECK_CONTAINS(hint(), "needs no hint");
    CHECK(course.command({"hint", "word-count"}).output.starts_with("Hint 1 of"));
}

TEST_CASE("a hint for a check that does not exist is the course's fault") {
    const TestCourse course;
    const fs::path manifest = course.folder("hello-world") / "exercise.toml";
    const std::string text = read_file(manifest);
    write_file(manifest, text.substr(0, text.find("[hint_for]")) + "[hint_for]\n'no such check' = 'x'\n");
    CHECK_CONTAINS(course.command({"verify", "hello-world"}).output, "which hint_for names");
}

TEST_CASE("a debrief shows the recorded figures, as the site does") {
    const Json timings = {{{"role", "answer"}, {"rate", 3225.2}, {"unit", "GB/s"}, {"seconds", 0.00025}},
                          {{"role", "baseline"}, {"rate", 29.5}, {"unit", "GB/s"}, {"seconds", 0.027}}};
    const TestCourse course;
    write_file(course.root() / "benchmarks/recorded.json",
               Json{{"benchmarks", {{{"id", "a"}, {"device", "A card"}, {"timings", timings}}}}}.dump());
    write_file(course.root() / "solutions/12-threads-and-blocks/saxpy/debrief.md",
               "{bench}`card`: {bench}`a.answer`, {bench}`a.answer ms`, {bench}`a.answer /\na.baseline`, "
               "{bench}`a.baseline / a.answer %`, {bench}`a.peer`.");
    CHECK_CONTAINS(course.command({"solution", "saxpy", "--yes"}).output,
                   "A card: 3,225 GB/s, 0.250 ms, 109 ×, 0.9%, (not recorded).");
}

TEST_CASE("the solution is asked about before a pass, and offered after it") {
    const TestCourse course;
    const std::string secret = "y[i] = a * x[i] + y[i];";
    CHECK_FALSE(contains(course.shell("echo n | warpwise solution saxpy").output, secret));
    const Outcome unanswered = course.command({"solution", "saxpy"});
    CHECK(unanswered.code == 2);
    CHECK_CONTAINS(unanswered.output, "--yes");
    CHECK_FALSE(contains(unanswered.output, secret));
    CHECK_CONTAINS(course.shell("echo y | warpwise solution saxpy").output, secret);

    write_file(course.file("saxpy"), course.reference("saxpy"));
    const std::string pass = course.command({"check", "saxpy"}).output;
    CHECK_CONTAINS(pass, "speed not measured here");
    CHECK_CONTAINS(pass, "Why it works");
    CHECK_CONTAINS(pass, "The reference: solutions/12-threads-and-blocks/saxpy/saxpy.cu");
    CHECK(listed(course, 2)["speed_unmeasured"] == true);
    const std::string shown = course.command({"solution", "saxpy"}).output;
    CHECK_CONTAINS(shown, secret);
    CHECK_FALSE(contains(shown, "@solution"));
}

TEST_CASE("reset keeps every version, byte for byte, and unsolves the exercise") {
    const TestCourse course;
    const std::string starter = read_file(course.file("hello-world"));
    const std::string mine = "// caf\xE9\r\n" + course.reference("hello-world");
    course.check("hello-world", mine);
    CHECK(course.command({"reset", "hello-world"}).code == 2);
    CHECK_CONTAINS(course.shell("echo | warpwise reset hello-world").output, "Nothing was changed");
    CHECK(listed(course, 0)["done"] == true);

    CHECK_CONTAINS(course.command({"reset", "hello-world", "--yes"}).output, ".warpwise/backups/hello_world.1.cpp");
    CHECK(read_file(course.file("hello-world")) == starter);
    CHECK(listed(course, 0)["done"] == false);
    write_file(course.file("hello-world"), "second");
    course.command({"reset", "hello-world", "-y"});
    CHECK(read_file(course.root() / ".warpwise/backups/hello_world.1.cpp") == mine);
    CHECK(read_file(course.root() / ".warpwise/backups/hello_world.2.cpp") == "second");

    fs::remove(course.file("hello-world"));
    course.command({"reset", "hello-world", "-y"});
    CHECK(read_file(course.file("hello-world")) == starter);
}

TEST_CASE("terminals that write progress at once lose none of it") {
    const TestCourse course;
    constexpr int copies = 24;
    for (int i = 0; i < copies; ++i) {
        for (const char* area : {"exercises", "solutions"}) {
            const fs::path chapter = course.root() / area / "01-hello";
            fs::copy(chapter / "hello-world", chapter / ("copy" + std::to_string(i)));
        }
    }
    course.shell("for i in $(seq 0 23); do warpwise reset copy$i --yes & done; wait");
    CHECK(Json::parse(read_file(course.root() / ".warpwise/progress.json"))["exercises"].size() == copies);
}

TEST_CASE("--html never overwrites a source file") {
    const TestCourse course;
    write_file(course.root() / "mine.cu", "int main() {}\n");
    CHECK(course.command({"run", "--html", "mine.cu", "mine.cu"}).code == 2);
    CHECK(read_file(course.root() / "mine.cu") == "int main() {}\n");
}

TEST_CASE("every command's help has an example") {
    for (const char* command :
         {"watch", "list", "check", "hint", "solution", "reset", "run", "doctor", "init", "explain"})
        CHECK_CONTAINS(between(test::warpwise({command, "--help"}, "/").output, "For example:", "\n\n"),
                       std::string("warpwise ") + command);
}
