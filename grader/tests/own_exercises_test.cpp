// What an instructor adds to the course: data files, hidden checks, and exams.

#include "tests/test_class.h"

namespace warpwise::test {
namespace {

/// Writes each block of the guide to the path that stands above it.
void follow_guide_to_importing(const TestClass& c) {
    const std::string guide = read_file(source_root / "docs/guides/importing.md");
    const std::vector<std::string_view> lines = lines_of(guide);
    for (size_t i = 0; i + 2 < lines.size(); ++i) {
        if (!lines[i].starts_with('`') || !contains(lines[i], "/rainfall/")) continue;
        std::string contents;
        for (size_t j = i + 3; lines.at(j) != "```"; ++j) contents += std::string(lines[j]) + "\n";
        c.put(std::string(between(lines[i], "`", "`")), contents);
    }
}

TEST_CASE("the guide's imported assignment is proved, and its data serve check and grade alike") {
    const TestClass c;
    follow_guide_to_importing(c);
    CHECK_CONTAINS(c.shell("warpwise starters rainfall && warpwise verify rainfall").output, " 0 failed, 0 skipped");
    CHECK_CONTAINS(c.shell("warpwise hint rainfall").output, "has no hints");

    c.put("in/ada/rainfall.cpp", read_file(c.root() / "solutions/05-containers/rainfall/rainfall.cpp"));
    c.put("in/bo/rainfall.cpp", program_printing("total 20\\nwettest 3\\n"));
    CHECK(c.shell("warpwise init handout --no-solutions && cd handout && ./warpwise check rainfall --from ../in/ada")
              .succeeded());
    CHECK(c.shell("find handout -name 'tie.*'").output.empty());
    c.grade("in --exercises rainfall");
    CHECK(c.scores() == "ada=10 bo=6 ");
    CHECK(c.shell("grep -r 'tie.in\\|total 25' out/students").code == 1);
}

TEST_CASE("a hidden technique check counts, and an error in it names its file") {
    const TestClass c;
    const std::string hidden = R"(#include <warpwise/cuda.h>
#include "saxpy.h"
using namespace warpwise;
TECHNIQUE_CHECK("one launch does it", 5) {
    const DeviceArray<float> x("x", std::vector<float>(77, 1));
    const DeviceArray<float> y("y", std::vector<float>(77, 1));
    expect(profile_of([&] { saxpy(77, 2, x.data(), y.data()); }).kernels.size() == 1, "SECRET-REASON");
}
)";
    const std::string path = "solutions/12-threads-and-blocks/saxpy/hidden.cpp";
    c.put(path, hidden);
    c.put("in/ada/saxpy.cu", c.reference("saxpy"));
    c.put("in/bo/saxpy.cu", "__global__ void idle() {}\n" + replace_all(c.reference("saxpy"), "CUDA_CHECK(cudaGet",
                                                                        "idle<<<1, 32>>>(); CUDA_CHECK(cudaGet"));
    c.put("in/cy/saxpy.cu", replace_all(c.reference("saxpy"), "i < n", "i < n && n != 33"));
    c.grade("in --exercises saxpy --backend emulator");
    CHECK(c.scores() == "ada=13 bo=8 cy=2 ");
    CHECK(c.shell("grep -r SECRET out/students").code == 1);
    CHECK_CONTAINS(c.written("students/cy/feedback.txt"),
                   "\"one launch does it\" passed, but earns its points only when");

    c.put(path, hidden + "int broken = nothing;\n");
    CHECK_CONTAINS(c.shell("warpwise verify saxpy --only reference 2>&1").output, "hidden.cpp:9");
}

TEST_CASE("an exam has no hints or chapters, and no handout says who has an extension") {
    const TestClass c;
    c.put("chapters/01-hello/index.md", "# Hello\n");
    c.put("exam.toml",
          "format = 1\ntitle = \"Exam\"\ndue = 2027-05-01T12:00:00\n[exercises]\nsaxpy = "
          "10\n[extensions]\n\"ada@example.org\" = 2027-05-01T13:00:00\n");
    REQUIRE(c.shell("warpwise init exam --exam --assignment exam.toml").succeeded());
    CHECK(c.shell("find exam -name chapters -o -name solutions -o -name debrief.md").output.empty());
    CHECK(c.shell("grep -r 'hint\\|ada@' exam/exercises/*/*/exercise.toml exam/assignment.toml").code == 1);
    CHECK_CONTAINS(c.shell("cd exam && ./warpwise hint saxpy").output, "has no hints");

    c.put("exam/" + c.file("saxpy").lexically_relative(c.root()).string(), c.reference("saxpy"));
    CHECK_CONTAINS(c.shell("cd exam && ./warpwise check --assignment assignment.toml --backend emulator").output,
                   "Exam: 10 of 10");
}

TEST_CASE("an assignment file that is nested too deep, or has half a late policy, is refused") {
    const TestClass c;
    const auto refusal_of = [&](const std::string& lines) {
        c.put("week.toml", "format = 1\ntitle = \"Week\"\n" + lines + "\n[exercises]\nsaxpy = 1\n");
        const Outcome outcome = c.command({"check", "--assignment", "week.toml"});
        CHECK(outcome.code == 2);
        return outcome.output;
    };
    std::string dotted = "a";
    for (int i = 0; i < 100'000; ++i) dotted += ".a";
    CHECK_CONTAINS(refusal_of(dotted + " = 1"), "week.toml:3: this key is nested more than 32 deep");
    CHECK_CONTAINS(refusal_of("[" + dotted + "]"), "more than 32 deep");
    CHECK_CONTAINS(refusal_of("a = " + std::string(100'000, '[')), "depth of 32");
    CHECK_CONTAINS(refusal_of("late_penalty = 10"), "needs a `due` date");
    CHECK_CONTAINS(refusal_of("due = \"Friday\""), "with no quotation marks");
}

TEST_CASE("a CUDA answer that calls exit is told so") {
    const TestCourse course;
    const Json result = course.check(
        "saxpy", "#include <cstdlib>\n" + replace_all(course.reference("saxpy"), "CUDA_CHECK(cudaGet",
                                                      "float* p; cudaMalloc(&p, 4); exit(0); CUDA_CHECK(cudaGet"));
    CHECK(result["score"] == 0);
    CHECK(result["diagnostics"].empty());
    CHECK_CONTAINS(result["checks"][0].value("message", ""), "exit");
}

}  // namespace
}  // namespace warpwise::test
