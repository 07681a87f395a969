#include <set>

#include "course/course.h"
#include "grading/verify_limits.h"
#include "tests/fixture.h"

namespace warpwise::test {
namespace {

/// Gives word-count one check with this body, and these limits.
void replace_word_count_checks(const TestCourse& course, const std::string& body, const std::string& limits = "") {
    const fs::path folder = course.folder("word-count");
    write_file(folder / "exercise.toml",
               "format = 1\ntitle = \"Count\"\norder = 1\nminutes = 1\nfiles = [\"word_count.cpp\"]\n"
               "supplied = [\"word_count.h\"]\nhints = [\"a\", \"b\"]\n" +
                   limits);
    write_file(folder / "checks.cpp",
               "#include <warpwise/checks.h>\n#include \"word_count.h\"\nusing namespace warpwise;\n"
               "CORRECTNESS_CHECK(\"it counts\", 1) {\n" +
                   body + "\n}\n");
}

}  // namespace

TEST_CASE("a task shows a limit only as a whole number with its commas") {
    Exercise exercise;
    exercise.limits = {{"n", 50'000}};

    for (const char* task : {"50,000", "up to 50,000.", "**50,000**, or fewer", "_50,000_", "1–50,000"})
        CHECK_MESSAGE(limits_not_shown(exercise, task).empty(), std::string(task));
    for (const char* task : {"", "50000", "150,000", "50,000,000", "1,50,000", "50,000.5", "50,0001"})
        CHECK_MESSAGE(join(limits_not_shown(exercise, task), "") == "n = 50,000", std::string(task));
}

TEST_CASE("a speed check that was not measured tries no limit") {
    Exercise exercise;
    exercise.limits = {{"n", 100}};
    Check check{.kind = CheckKind::speed, .limits_tried = {"n"}};
    CHECK(limits_not_tried(exercise, {check}).empty());

    check.unmeasured = true;
    CHECK(join(limits_not_tried(exercise, {check}), "") == "n = 100");
}

TEST_CASE("verify holds the task and the checks to the manifest's limits") {
    const TestCourse course;
    const std::string body = R"(expect_equal(task_limit("words"), 1234567LL);)";
    const std::vector<std::string> command{"verify", "word-count", "--only", "exercise", "--only", "reference"};
    write_file(course.folder("word-count") / "README.md", "# Count\n\nThere are at most 1,234,567 words.\n");

    replace_word_count_checks(course, body, "[limits]\nwords = 1_234_567\n");
    CHECK_CONTAINS(course.command(command).output, "verify: 4 passed, 0 failed");

    replace_word_count_checks(course, body, "[limits]\nwords = 1_234_567\nletters = 1_234\n");
    const Outcome outcome = course.command(command);
    CHECK(outcome.code == 1);
    CHECK_CONTAINS(outcome.output, "the task: README.md does not show letters = 1,234\n");
    CHECK_CONTAINS(outcome.output, "the limits: no check that ran calls task_limit for letters = 1,234\n");
}

TEST_CASE("verify --only proves what it names, and refuses a name that fits nothing") {
    const TestCourse course;
    const fs::path wrong = course.root() / "solutions/01-hello/hello-world/wrong";
    write_file(wrong / "right.cpp", "// expect: crashed\n" + course.reference("hello-world"));
    const auto only = [&](const std::string& name) {
        return course.command({"verify", "hello-world", "--only", name});
    };

    CHECK_CONTAINS(only("starter").output, "verify: 1 passed, 0 failed");
    for (const char* name : {"wrong/right", "wrong/right.cpp"})
        CHECK_CONTAINS(only(name).output, "verify: 0 passed, 1 failed");
    CHECK_CONTAINS(only("wrong/").output, std::to_string(entries_of(wrong).size() - 1) + " passed, 1 failed");

    const Outcome unknown = only("wrong/rig");
    CHECK(unknown.code == 2);
    CHECK_CONTAINS(unknown.output, "wrong/right.cpp");
}

TEST_CASE("verify --seeds names the seeds that fail, and each fails again alone") {
    const TestCourse course;
    replace_word_count_checks(course, "expect_equal(random_int(0, 1), 0);");
    constexpr int first = 100;
    constexpr int seeds = 12;

    std::vector<std::string> failing;
    for (int seed = first; seed < first + seeds; ++seed) {
        if (course.command({"verify", "word-count", "--only", "reference", "--seed", std::to_string(seed)}).code != 0)
            failing.push_back(std::to_string(seed));
    }
    REQUIRE(!failing.empty());

    const Outcome outcome =
        course.command({"verify", "word-count", "--seed", std::to_string(first), "--seeds", std::to_string(seeds)});
    CHECK(outcome.code == 1);
    CHECK_CONTAINS(outcome.output, "the reference: it fails on " + std::to_string(failing.size()) +
                                       " of 12 seeds: " + join(failing, ", ") + "\n");
    CHECK_CONTAINS(outcome.output, "alternatives/");
    CHECK_CONTAINS(outcome.output, "seeds 100 to 111");
}

TEST_CASE("verify --seeds passes sound CUDA without nvcc, and takes no wrong answers") {
    const TestCourse course;
    const Outcome outcome = warpwise({"verify", "saxpy", "--seeds", "2", "--only", "reference"}, course.root(),
                                     {{"WARPWISE_NVCC", "false"}});
    CHECK(outcome.code == 0);
    CHECK_CONTAINS(outcome.output, "saxpy (1 of 1)");

    CHECK(course.command({"verify", "saxpy", "--seeds", "2", "--only", "wrong"}).code == 2);
    CHECK(course.command({"verify", "saxpy", "--seeds", "2", "--repeat", "2"}).code == 2);
}

TEST_CASE("verify takes a fresh seed unless it is given one") {
    const TestCourse course;
    std::set<std::string> seeds;
    for (int run = 0; run < 3; ++run)
        seeds.emplace(between(course.command({"verify", "hello-world", "--only", "exercise"}).output, "\nseed ", "\n"));
    CHECK(seeds.size() > 1);
}

TEST_CASE("every exercise of the course declares its limits, if only as an empty table") {
    for (const Exercise& exercise : Course(source_root).all())
        CHECK_MESSAGE(contains(read_file(exercise.folder / manifest_name), "\n[limits]"), exercise.id);
}

}  // namespace warpwise::test
