// A fault of the machine is never a student's mark.

#include "tests/test_class.h"

namespace warpwise::test {
namespace {

const std::string own_cache = "WARPWISE_CACHE=\"$PWD/cache\"";

/// A right answer to hello-world that waits a while, under a name by which a test can find it.
std::string dawdling_as(const std::string& name) {
    return "#include <sys/prctl.h>\n#include <unistd.h>\n" +
           replace_all(whole_greeting, "std::printf",
                       "prctl(PR_SET_NAME, \"" + name + "\"); for (int i = 0; i < 50; ++i) usleep(10000); std::printf");
}

/// A line of shell that grades `in`, and does `harm` once the answer is running. There, $answer is its process, and
/// $all has those of the whole run.
std::string graded_with_harm(const TestClass& c, const std::string& harm) {
    c.put("in/ada/hello_world.cpp", dawdling_as("dawdler"));
    c.put("harm.sh", R"sh(warpwise grade in --out out --exercises hello-world --allow-unsandboxed >log 2>&1 &
family() { echo $1; for child in $(cat /proc/$1/task/*/children 2>/dev/null); do family $child; done; }
while [ -z "$answer" ] && kill -0 $!; do
    all=$(family $!)
    for each in $all; do [ "$(cat /proc/$each/comm 2>/dev/null)" != dawdler ] || answer=$each; done
    sleep 0.02
done
)sh" + harm + " && echo harmed\nwait $! || cat log\n");
    return c.shell("sh harm.sh 2>&1").output;
}

TEST_CASE("an answer that is killed from outside is tried again") {
    const TestClass c;
    CHECK_CONTAINS(graded_with_harm(c, "kill -KILL $answer"), "harmed");
    CHECK(c.scores() == "ada=4 ");
}

TEST_CASE("a run that is suspended for longer than a check may take goes on") {
    const TestClass c;
    CHECK_CONTAINS(graded_with_harm(c, "kill -STOP $all; sleep 13; kill -CONT $all; [ -n \"$answer\" ]"), "harmed");
    CHECK(c.scores() == "ada=4 ");
}

TEST_CASE("damage to the cache or the ledger is mended, or refused") {
    const TestClass c;
    c.put("in/ada/hello_world.cpp", whole_greeting);
    c.grade("in --exercises hello-world", 0, own_cache);
    const auto after = [&](const std::string& damage, const std::string& words) {
        REQUIRE(c.shell(damage).succeeded());
        std::string output = c.grade(words, 0, own_cache);
        CHECK_MESSAGE(c.scores() == "ada=4 ", damage);
        return output;
    };
    CHECK_CONTAINS(after("find cache -type f -size +0 ! -name '.*' -exec truncate -s 0 {} +", "--regrade ada"),
                   "1 of 1 answers");
    CHECK_CONTAINS(after("truncate -s 90 out/.ledger/verdicts/*", ""), "1 of 1 answers");
    CHECK_CONTAINS(after("sed -i 's/\"score\":4/\"score\":1/' out/.ledger/verdicts/*", ""), "1 of 1 answers");
    after("truncate -s 9 out/.ledger/files/*", "--regrade all");
    after("rm -r out/.ledger/files out/students", "in --regrade all");

    c.shell("rm -r out/.ledger/files out/students");
    CHECK_CONTAINS(c.grade("--regrade all", 2, own_cache), "lost or damaged");
    CHECK(c.scores() == "ada=held ");
    c.shell("sed -i 's/ada/bob/' out/.ledger/class.json");
    CHECK_CONTAINS(c.grade("", 2), "class.json is damaged");
    c.shell("rm out/.ledger/class.json");
    CHECK_CONTAINS(c.grade("in --exercises hello-world", 2), "class.json is missing");
}

TEST_CASE("a limit that fails the reference holds the class, and one that is lifted is forgotten") {
    const TestClass c;
    c.put("in/ada/hello_world.cpp", whole_greeting);
    CHECK_CONTAINS(c.grade("in --exercises hello-world", 2, own_cache + " WARPWISE_MOST_MEMORY_MB=16"),
                   "no fault of theirs");
    CHECK(c.scores() == "ada=held ");

    c.put("in/bo/hello_world.cpp", "#include <unistd.h>\n#include <vector>\n" +
                                       replace_all(whole_greeting, "std::printf",
                                                   "std::vector<char> big(400 << 20, 1); usleep(300000); std::printf"));
    c.grade("in", 0, "WARPWISE_MOST_MEMORY_MB=300");
    CHECK(c.scores() == "ada=4 bo=0 ");
    CHECK_CONTAINS(c.grade(""), "limits on memory or time have changed");
    CHECK(c.scores() == "ada=4 bo=4 ");
}

TEST_CASE("a limit that stops the compiler on the checks is named") {
    const TestCourse course;
    course.shell("warpwise check hello-world");  // so that only the checks are left to compile
    const fs::path checks = course.folder("hello-world") / "checks.cpp";
    write_file(checks, read_file(checks) + "// In no cache.\n");

    const Outcome outcome = course.shell("WARPWISE_MOST_MEMORY_MB=16 warpwise check hello-world");
    CHECK(outcome.code == 2);
    CHECK_CONTAINS(outcome.output, "through no fault of the answer:\nIt ran past its limit on memory.");
}

TEST_CASE("an odd TMPDIR works, and a useless one is named") {
    const TestClass c;
    c.put("in/ada/hello_world.cpp", whole_greeting);
    CHECK_CONTAINS(c.grade("in --exercises hello-world", 2, "TMPDIR=relative"), "TMPDIR=relative, is a relative path");
    CHECK_CONTAINS(c.grade("in --exercises hello-world", 2, "TMPDIR=\"$PWD/none\""), "does not exist");

    const ScratchFolder scratch;
    for (const std::string name : {"it's", "a \"b\""}) {
        fs::create_directory(scratch.path() / name);
        const Outcome outcome = warpwise(
            {"grade", "in", "--out", "out", "--exercises", "hello-world", "--regrade", "all", "--allow-unsandboxed"},
            c.root(), {{"TMPDIR", (scratch.path() / name).string()}});
        REQUIRE_MESSAGE(outcome.succeeded(), outcome.output);
        CHECK(c.scores() == "ada=4 ");
    }
}

TEST_CASE("a class is graded without an nvcc that is broken, and told so") {
    const TestClass c;
    c.put("in/ada/saxpy.cu", c.reference("saxpy"));
    const ScratchFolder tools;
    const std::string broken = (tools.path() / "bin/nvcc").string();
    write_file(
        broken,
        "#!/bin/sh\n[ $1 = --version ] && echo 'release 13.0, V13' || { echo 'math.h(9): error: a clash'; exit 1; }\n");
    const std::string output = c.grade("in --exercises saxpy --backend emulator", 0,
                                       "chmod +x '" + broken + "' && WARPWISE_NVCC='" + broken + "'");
    CHECK_CONTAINS(output, "nvcc");
    const Json student = Json::parse(c.written("results.json"))["students"][0];
    CHECK(student["score"] == student["max_score"]);
    CHECK_FALSE(contains(student["exercises"][0].value("compiler", ""), "nvcc"));
}

}  // namespace
}  // namespace warpwise::test
