#include "course/edit.h"

#include "support/error.h"
#include "tests/fixture.h"

namespace warpwise::test {
namespace {

const Files edited_reference{{"a.cpp", "int f() {\n    int n = 1;\n\n    ++n;\n    ++n;\n    return n;\n}\n"}};
const Files edited_pair{{"a.cpp", "int f() { return 1; }\n"}, {"a.h", "int f();\n"}};

std::string after_edit(const std::string& edit) { return apply_edit(edit, edited_reference, "x.edit").at("a.cpp"); }

std::string edit_refusal(const std::string& edit, const Files& files = edited_reference) {
    try {
        apply_edit(edit, files, "x.edit");
    } catch (const Error& error) {
        return error.what();
    }
    return "it was accepted";
}

}  // namespace

TEST_CASE("an edit's hunks apply in any order, under its comments, whatever their indentation") {
    CHECK(after_edit("// expect: crashed\n\n@@\n-return n;  \n+    return 0;\n\n@@\n int f() {\n+    g();\n") ==
          "// expect: crashed\nint f() {\n    g();\n    int n = 1;\n\n    ++n;\n    ++n;\n    return 0;\n}\n");
}

TEST_CASE("three dots stand for the rest of a line, which is kept as the reference has it") {
    CHECK_CONTAINS(after_edit("@@\n int n = ...\n+    n = 0;\n"), "    int n = 1;\n    n = 0;\n");
    CHECK_CONTAINS(edit_refusal("@@\n-int ...\n"), "in 2 places");
}

TEST_CASE("a blank line in a hunk is empty context") {
    CHECK(after_edit("@@\n\n-++n;\n") == "int f() {\n    int n = 1;\n\n    ++n;\n    return n;\n}\n");
}

TEST_CASE("an edit marks added lines and context lines") {
    CHECK(after_edit("@@\n-int n = 1;\n+    int n; // <-- here\n@@\n return n;  // <-- here\n") ==
          "int f() {\n    int n;  // <-- here\n\n    ++n;\n    ++n;\n    return n;  // <-- here\n}\n");
}

TEST_CASE("a hunk must match in exactly one place") {
    CHECK_CONTAINS(edit_refusal("// why\n@@\n-++n;\n"),
                   "x.edit:2: this hunk matches the reference's a.cpp in 2 places");
    CHECK_CONTAINS(edit_refusal("@@\n-int m;\n"), "x.edit:2: the reference's a.cpp has no line `int m;`");
    CHECK_CONTAINS(edit_refusal("@@\n int f() {\n+g();\n-++n;\n"),
                   "x.edit:4: the reference's a.cpp has no line `++n;` straight after");
    CHECK_CONTAINS(edit_refusal("@@\n+g();\n"), "x.edit:1: this hunk needs a context line");
    CHECK_CONTAINS(edit_refusal("@@\n-return n;\n@@\n return n;\n+g();\n"),
                   "x.edit:3: this hunk overlaps the one at line 1");
}

TEST_CASE("a malformed edit is refused at its line") {
    CHECK_CONTAINS(edit_refusal(""), "x.edit:1: there is no hunk");
    CHECK_CONTAINS(edit_refusal("// why\n-return n;\n"), "x.edit:2: only // comments");
    CHECK_CONTAINS(edit_refusal("@@\nreturn n;\n"), "x.edit:2: each line of a hunk must start with");
    CHECK_CONTAINS(edit_refusal("@@\n-return n;  // <-- here\n"), "x.edit:2: a line that is removed cannot be marked");
}

TEST_CASE("where several files are editable, each hunk names its own") {
    const Files both =
        apply_edit("// why\n@@ a.h\n-int f();\n+long f();\n@@ a.cpp\n-int f() { return 1; }\n", edited_pair, "x.edit");
    CHECK(both.at("a.h") == "// why\nlong f();\n");
    CHECK(both.at("a.cpp").empty());

    CHECK_CONTAINS(edit_refusal("@@\n-int f();\n", edited_pair), "x.edit:1: a hunk must name an editable file");
    CHECK_CONTAINS(edit_refusal("@@ b.h\n-int f();\n", edited_pair), "`@@ a.cpp` or `@@ a.h`");
}

TEST_CASE("samples writes out whole an edit that was saved on Windows") {
    const TestCourse course;
    const fs::path solution = course.root() / "solutions/01-hello/hello-world";
    write_file(solution / "wrong/saved.edit",
               "\xEF\xBB\xBF// expect: crashed\r\n@@\r\n-return 0;\r\n+    return 7;  // <-- here\r\n");

    REQUIRE(course.command({"samples", "hello-world", "--into", "out"}).code == 0);
    CHECK(read_file(course.root() / "out/01-hello/hello-world/wrong/saved/hello_world.cpp") ==
          "// expect: crashed\n" + replace_all(course.reference("hello-world"), "return 0;", "return 7;  // <-- here"));

    write_file(solution / "wrong/saved.cpp", "int main() {}\n");
    const Outcome clash = course.command({"samples", "hello-world", "--into", "out"});
    CHECK(clash.code == 2);
    CHECK_CONTAINS(clash.output, "two samples would be written to");
}

}  // namespace warpwise::test
