#include <csignal>
#include <fstream>

#include "tests/fixture.h"
#include "tests/pseudo_terminal.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

void expect_clean_exit(PseudoTerminal& terminal) {
    CHECK(terminal.finish() == 0);
    CHECK(terminal.has_its_first_settings());
    const std::string& all = terminal.everything();
    for (const auto& [on, off] :
         {std::pair{"\033[?1049h", "\033[?1049l"}, {"\033[?25l", "\033[?25h"}, {"\033[?7l", "\033[?7h"}})
        CHECK((contains(all, off) && all.rfind(off) > all.rfind(on)));
}

size_t width_of(std::string_view line) {
    return std::count_if(line.begin(), line.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

TEST_CASE("a student works through watch mode with single keys") {
    const TestCourse course;
    PseudoTerminal terminal({}, course.root());
    const std::string first = terminal.await("Not passed yet");
    for (const char* part :
         {"0 of 3 done", "The task", "Edit exercises/01-hello/hello-world/hello_world.cpp", "h hint"})
        CHECK_CONTAINS(first, part);
    CHECK_CONTAINS(terminal.everything(),
                   "Zo%C3%AB%27s%20course%20%281%29/exercises/01-hello/hello-world/hello_world.cpp\033\\");

    terminal.type("h");
    CHECK_FALSE(contains(terminal.await("Hint 1 of"), "Hint 2"));
    terminal.type("s");
    terminal.await("Show an answer?");
    terminal.type("n");
    CHECK_FALSE(contains(terminal.await("h hint"), "Why it works"));
    terminal.type("sy");
    terminal.await("q back");
    terminal.type("q");

    write_file(course.file("hello-world"), "int main() { one; two; }\n");  // this saves by rename
    CHECK_FALSE(contains(terminal.await("'one' was not declared"), "'two' was not declared"));
    write_file(course.file("hello-world"), course.reference("hello-world"));
    const std::string passed = terminal.await("Press n");
    for (const char* part : {"1 of 3 done", "Why it works", "The reference: solutions/"}) CHECK_CONTAINS(passed, part);

    terminal.type("ry");
    CHECK_CONTAINS(terminal.await("Not passed yet"), "backups/hello_world.1.cpp");
    terminal.type("n");
    terminal.await("word_count.cpp");
    terminal.type("l");
    terminal.await("> 05");
    terminal.type("\033[B\r");
    terminal.await("saxpy.cu");
    terminal.type("q");
    expect_clean_exit(terminal);
}

TEST_CASE("a save is seen even if its size and time are as they were, and a missing file is named") {
    const TestCourse course;
    const fs::path file = course.file("hello-world");
    write_file(file, replace_all(course.reference("hello-world"), "Hello, w", "Hallo, w"));
    PseudoTerminal terminal({"watch", "hello-world"}, course.root());
    terminal.await("Not passed yet");
    const fs::file_time_type time = fs::last_write_time(file);
    std::fstream(file, std::ios::in | std::ios::out) << course.reference("hello-world");
    fs::last_write_time(file, time);
    terminal.await("1 of 3 done");
    fs::remove(file);
    CHECK_CONTAINS(terminal.await("There is no such file"), "0 of 3 done");
}

TEST_CASE("a save in mid-check abandons it, and so does every way of leaving") {
    const TestCourse course;
    const fs::path manifest = course.folder("hello-world") / "exercise.toml";
    write_file(manifest, replace_all(read_file(manifest), "seconds = 2", "seconds = 100000"));
    const std::string endless = "#include <unistd.h>\nint main() { for (;;) pause(); }\n";
    write_file(course.file("hello-world"), endless);
    PseudoTerminal terminal({}, course.root());
    terminal.await("Checking: checking");
    write_file(course.file("hello-world"), course.reference("hello-world"));
    terminal.await("Press n");
    write_file(course.file("hello-world"), endless);
    terminal.await("Checking: checking");
    terminal.type("\003");
    expect_clean_exit(terminal);

    for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
        PseudoTerminal another({"watch", "hello-world"}, course.root());
        another.await("Checking: checking");
        another.signal(number);
        expect_clean_exit(another);
    }
}

TEST_CASE("the screen follows a resize, and scrolls to what does not fit") {
    const TestCourse course;
    PseudoTerminal terminal({"watch", "saxpy"}, course.root());
    terminal.await("Not passed yet");
    terminal.resize(64, 16);
    const std::string small = terminal.await(" more lines");
    CHECK(lines_of(small).size() == 16);
    CHECK(width_of(lines_of(small).front()) == 63);
    CHECK_CONTAINS(small, "q quit");
    terminal.type("\033[6~\033[6~\033[6~\033[6~\033[6~\033[6~");
    CHECK_FALSE(contains(terminal.await("logic."), "The task"));
    terminal.resize(3, 2);
    terminal.type("lq");
    terminal.resize(100, 60);
    terminal.await("The task");
}

TEST_CASE("progress made in another terminal shows, and with no terminal there is no watching") {
    const TestCourse course;
    PseudoTerminal terminal({"watch", "word-count"}, course.root());
    terminal.await("0 of 3 done");
    course.check("hello-world", course.reference("hello-world"));
    terminal.await("1 of 3 done");
    CHECK_CONTAINS(course.command({"watch"}).output, "needs a terminal");
}
