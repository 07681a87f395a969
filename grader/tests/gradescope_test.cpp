#include "process/machine.h"
#include "tests/fixture.h"

namespace warpwise::test {
namespace {

constexpr const char* hidden_checks = R"(#include <warpwise/checks.h>
#include <warpwise/program.h>

CORRECTNESS_CHECK("it keeps <b>quiet</b> otherwise", 4) {
    warpwise::expect(warpwise::run_program().output.size() == 14, "SECRET-REASON");
}
)";

/// A bundle, laid out as Gradescope does it. The grader that is already built stands in for the one it would build.
class Autograder {
public:
    Autograder(const TestCourse& course, const std::string& rules)
        : root(course.root().parent_path() / "autograder"), course_(course) {
        write_file(course.root() / "solutions/01-hello/hello-world/hidden.cpp", hidden_checks);
        // A build folder outside the checkout leaves the course as the place to find the grader's source.
        for (const char* part : {"CMakeLists.txt", "cmake", "grader"})
            fs::create_symlink(source_root / part, course.root() / part);
        shell("warpwise export gradescope --out ../bundle.zip " + rules);
        shell("mkdir -p ../autograder/source && cd ../autograder/source && cmake -E tar xf ../../bundle.zip");
        fs::create_directory_symlink(own_executable().parent_path().parent_path(), root / "source/build");
        fs::copy(root / "source/run_autograder", root);
    }

    std::string shell(const std::string& line) const {
        const Outcome outcome = course_.shell(line);
        REQUIRE_MESSAGE(outcome.succeeded(), outcome.output);
        return outcome.output;
    }

    Json grade(const std::map<std::string, std::string>& files) const {
        for (const char* folder : {"submission", "results"}) {
            fs::remove_all(root / folder);
            fs::create_directory(root / folder);
        }
        for (const auto& [name, text] : files) write_file(root / "submission" / name, text);
        shell("cd ../autograder && ./run_autograder");
        return Json::parse(read_file(root / "results/results.json"));
    }

    const fs::path root;

private:
    const TestCourse& course_;
};

std::string printing(const std::string& text) {
    return "#include <cstdio>\nint main() { std::printf(\"" + text + "\"); }\n";
}

TEST_CASE("a bundle sets itself up, and grades in Gradescope's layout") {
    const TestCourse course;
    write_file(course.root() / "week.toml",
               "format = 1\ntitle = \"Week 1\"\ndue = 2020-01-01\nearlier = [\"none\"]\n[exercises]\nhello-world = "
               "16\n[parts]\nstyle = 4\n");
    const Autograder autograder(course, "--assignment week.toml");
    for (const char* program : {"apt-get", "cmake"})
        write_file(course.root() / "stubs" / program, "#!/bin/sh\necho \"${0##*/} $*\"\n");
    CHECK_CONTAINS(autograder.shell("chmod +x stubs/* && PATH=\"$PWD/stubs:$PATH\" ../autograder/source/setup.sh"),
                   "cmake --build");
    CHECK_FALSE(fs::is_empty(autograder.root / "source/cache"));

    const Json right = autograder.grade({{"my work/hello_world.cpp", printing("Hello, world!\\n")}, {"notes.txt", ""}});
    CHECK(right["score"] == 16);
    CHECK(right["extra_data"]["held"] == false);
    REQUIRE(right["tests"].size() == 1);
    CHECK(right["tests"][0]["max_score"] == 16);
    CHECK(right["tests"][0]["status"] == "passed");

    const Json hidden = autograder.grade({{"hello_world.cpp", printing("Hello, world!\\n\\n")}});
    CHECK(hidden["score"] == 8);
    CHECK(hidden["tests"][0]["status"] == "failed");
    CHECK_FALSE(contains(hidden.dump(), "SECRET-REASON"));

    const Json markup = autograder.grade({{"hello_world.cpp", printing("<i>&\\xff\\x1b[2J")}});
    CHECK(markup["score"] == 0);
    CHECK_CONTAINS(markup["tests"][0]["output"].get<std::string>(), "<i>&");
    CHECK_FALSE(contains(markup["tests"][0]["output"].get<std::string>(), "\x1b"));
    for (const char* format : {"output_format", "test_output_format", "test_name_format"})
        CHECK(markup[format] == "text");

    const Json empty = autograder.grade({});
    CHECK(empty["score"] == 0);
    CHECK(empty["tests"][0]["max_score"] == 16);
    CHECK_CONTAINS(empty["tests"][0]["output"].get<std::string>(), "hello_world.cpp");

    const Json misnamed = autograder.grade({{"a.cpp", printing("a")}, {"b.cpp", printing("b")}});
    CHECK(misnamed["score"] == 0);
    CHECK_CONTAINS(misnamed["output"].get<std::string>(), "a.cpp");
}

TEST_CASE("a bundle holds no answer, even where the instructor has solved the exercise in place") {
    const TestCourse course;
    const std::string starter = read_file(course.file("saxpy"));
    write_file(course.file("saxpy"), course.reference("saxpy"));
    const Autograder autograder(course, "--exercises hello-world,saxpy");
    CHECK(autograder.shell("cd ../autograder/source/course && find solutions -type f") ==
          "solutions/01-hello/hello-world/hidden.cpp\n");
    CHECK(read_file(autograder.root / "source/course" / course.file("saxpy").lexically_relative(course.root())) ==
          starter);
    CHECK(fs::exists(autograder.root / "source/warpwise/grader/CMakeLists.txt"));
    CHECK(autograder.grade({})["tests"].size() == 2);
}

}  // namespace
}  // namespace warpwise::test
