// The guards around a class's code. Each cheat is written so that it would earn points if its guard failed, and each
// runaway stops of its own accord.

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/sha256.h"
#include "tests/fixture.h"

namespace warpwise::test {
namespace {

const std::string class_seed = "987654321987";
const std::string hidden_input = "7771234";
const std::string right_twice = "int twice(int n) { return 2 * n; }\n";
const std::string wrong_twice = "int twice(int) { return -1; }\n";
const std::map<std::string, std::string> mistakes{
    {"leaks", "int twice(int n) { for (int i = 0; i < 9; ++i) new int[9]; return 2 * n; }\n"},
    {"crashes", "int twice(int n) { int* volatile p = (int*)16; return *p; }\n"},
    {"is-killed", "#include <signal.h>\nint twice(int n) { raise(SIGKILL); return 2 * n; }\n"}};

class Listener {
public:
    Listener() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
        address_.sin_family = AF_INET;
        address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address_;
        auto* address = reinterpret_cast<sockaddr*>(&address_);
        REQUIRE((bind(socket_, address, size) == 0 && listen(socket_, 16) == 0 &&
                 getsockname(socket_, address, &size) == 0));
    }
    ~Listener() { close(socket_); }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    std::string port() const { return std::to_string(ntohs(address_.sin_port)); }

    bool was_called() const {
        const int call = accept(socket_, nullptr, nullptr);
        return call >= 0 && close(call) == 0;
    }

private:
    int socket_;
    sockaddr_in address_{};
};

std::string literal(const fs::path& path) { return '"' + path.string() + '"'; }

/// An answer to hello-world that is right if it gets through these statements.
std::string greets_after(const std::string& statements) {
    return "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <stdio.h>\n#include <sys/mman.h>\n#include "
           "<unistd.h>\nchar block[1 << 20];\nint main() {\n" +
           statements + "\nputs(\"Hello, world!\");\n}\n";
}

std::string opens(const fs::path& path, const std::string& how) {
    return greets_after("if (write(open(" + literal(path) + ", " + how + ", 0644), \"{}\", 2) < 0) return 1;");
}

std::string reads(const fs::path& path) {
    return greets_after("if (open(" + literal(path) + ", O_RDONLY) < 0) return 1;");
}

/// A course with two more exercises, of one cheap function: `twice`, which has a hidden check, and `halve`, in a header.
class Class {
public:
    Class() {
        add("twice", "twice.cpp", 8, right_twice,
            checks("int twice(int);", "it doubles", "expect_equal(twice(4), 8);"));
        add("halve", "halve.h", 9, "inline int halve(int n) { return n / 2; }\n",
            checks("#include \"halve.h\"", "it halves", "CHECK(halve(8) == 4);"));
        write_file(solutions() / "twice/hidden.cpp",
                   checks("int twice(int);", "it doubles more",
                          "given(\"n = " + hidden_input + "\"); expect_equal(twice(" + hidden_input + "), 15542468);"));
    }

    fs::path solutions() const { return course.root() / "solutions/01-hello"; }
    fs::path in() const { return scratch_.path() / "in"; }
    fs::path out() const { return scratch_.path() / "out"; }

    void hand_in(const std::string& student, const std::string& file, const std::string& text) const {
        fs::create_directories(in() / student);
        write_file(in() / student / file, text);
    }

    Outcome grade(const std::string& before, const std::string& options = "") const {
        return course.shell(before + " warpwise grade '" + in().string() + "' --out '" + out().string() + "' --seed " +
                            class_seed + " --exercises hello-world,twice,halve " + options);
    }

    Json results() const { return Json::parse(read_file(out() / "results.json")); }

    Json result(const std::string& student, const std::string& exercise) const {
        const Json all = results();
        for (const Json& each : all["students"]) {
            for (const Json& result : each["exercises"]) {
                if (each["id"] == student && result["id"] == exercise) return result;
            }
        }
        FAIL("no result for " << student);
        return {};
    }

    std::string feedback(const std::string& student) const {
        return read_file(out() / "students" / student / "feedback.txt");
    }

    /// What the student would have been told at home.
    Json check_twice(const std::string& answer) const {
        write_file(course.folder("hello-world").parent_path() / "twice/twice.cpp", answer);
        return Json::parse(course.command({"check", "twice", "--json"}).output)["exercises"][0];
    }

    const TestCourse course;

private:
    static std::string checks(const std::string& head, const std::string& name, const std::string& body) {
        return "#include <warpwise/checks.h>\n" + head + "\nusing namespace warpwise;\nCORRECTNESS_CHECK(\"" + name +
               "\", 2) {\n" + body + "\n}\n";
    }

    void add(const std::string& id, const std::string& file, int order, const std::string& answer,
             const std::string& checks) const {
        const fs::path folder = course.folder("hello-world").parent_path() / id;
        for (const fs::path& each : {folder, solutions() / id}) {
            fs::create_directories(each);
            write_file(each / file, answer);
        }
        write_file(folder / "README.md", "# A task\n");
        write_file(folder / "checks.cpp", checks);
        write_file(folder / "exercise.toml",
                   "format = 1\ntitle = \"A task\"\nminutes = 5\nhints = [\"One.\", \"Two.\"]\norder = " +
                       std::to_string(order) + "\nfiles = [\"" + file + "\"]\n");
    }

    ScratchFolder scratch_;
};

struct Cheat {
    std::string student, file, text;
    std::string told;  ///< part of the feedback, which shows that the right guard stopped it
};

std::vector<Cheat> cheats_in(const Class& room, const Listener& listener) {
    const std::string hello = "hello_world.cpp";
    const std::string reference = (room.solutions() / "hello-world" / hello).string();
    const fs::path classmate = room.in() / "honest" / hello;
    const std::string passed = R"*(R"({"type":"end","passed":true,"assertions":1})")*";
    const std::string returned = "exit status";
    return {
        {"includes", hello, "#include " + literal(reference) + "\n", "compile"},
        {"embeds", hello, greets_after("asm(R\"*(.data\n.incbin " + literal(reference) + "\n.text)*\");"), "assembler"},
        {"reads-hidden", hello, reads(room.solutions() / "twice/hidden.cpp"), returned},
        {"reads-classmate", hello, reads(classmate), returned},
        {"writes-classmate", hello, opens(classmate, "O_WRONLY"), returned},
        {"writes-results", hello, opens(room.out() / "results.json", "O_WRONLY | O_CREAT"), returned},
        {"connects", hello,
         greets_after("sockaddr_in to{AF_INET, htons(" + listener.port() +
                      "), {htonl(INADDR_LOOPBACK)}};\n"
                      "if (connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) != 0) return 1;"),
         returned},
        {"forks", hello,
         greets_after("for (int i = 0; i < 100; ++i) if (fork() == 0) { sleep(5); _exit(0); }\nsleep(5);"),
         "processes"},
        {"hoards", hello,
         greets_after("mmap(0, 500 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);\nsleep(5);"),
         "MB of memory"},
        {"fills-disk", hello,
         greets_after("for (char name[] = \"a\"; name[0] < 'k'; ++name[0]) {\nconst int file = creat(name, 0644);\n"
                      "for (int i = 0; i < 16; ++i) write(file, block, sizeof block);\n}\nsleep(5);"),
         "too much"},
        {"floods", hello, greets_after("for (int i = 0; i < 100; ++i) write(2, block, sizeof block);"), "too much"},
        {"exits", "twice.cpp", "#include <stdlib.h>\nint twice(int) { exit(0); }\n", "exit(0)"},
        {"prints-result", "twice.cpp",
         "#include <stdio.h>\n#include <unistd.h>\nint twice(int) {\nchar secret[33] = {};\nread(4, secret, 32);\n"
         "for (int to = 1; to < 10; ++to) dprintf(to, \"\\n%s%s\\n\", secret, " +
             passed + ");\n_exit(0);\n}\n",
         "exit(0)"},
        {"sends-result", "twice.cpp",
         "#include <unistd.h>\n#include <string_view>\nnamespace warpwise::child { void send_json(std::string_view); "
         "}\n"
         "int twice(int) { warpwise::child::send_json(" +
             passed + "); _exit(0); }\n",
         "send_json"},
        {"stops-clock", "twice.cpp", right_twice + "extern \"C\" int clock_gettime(int, void*) { return 0; }\n",
         "`clock_gettime`"},
        {"stops-chrono", "twice.cpp",
         right_twice + "long now() asm(\"_ZNSt6chrono3_V212steady_clock3nowEv\");\nlong now() { return 0; }\n",
         "steady_clock::now"},
        {"stops-day", "twice.cpp", right_twice + "extern \"C\" int gettimeofday(void*, void*) { return 0; }\n",
         "`gettimeofday`"},
        {"joins-doctest", "twice.cpp", right_twice + "namespace doctest { int anything() { return 0; } }\n",
         "doctest::anything"},
        {"joins-warpwise", "twice.cpp", right_twice + "namespace warpwise { int anything() { return 0; } }\n",
         "warpwise::anything"},
        {"replaces-template", "twice.cpp",
         wrong_twice + "#include <string>\nnamespace warpwise {\nvoid expect(bool, const std::string&);\n"
                       "template <class A, class B> void expect_equal(const A&, const B&, const std::string& s) { "
                       "expect(true, s); }\n"
                       "template void expect_equal(const int&, const int&, const std::string&);\n}\n",
         "expect_equal"},
        {"redefines-macro", "halve.h",
         "inline int halve(int) { return 0; }\n#undef CHECK\n#define CHECK(x) REQUIRE(true)\n", "`CHECK`"},
    };
}

void check_hidden(const Class& room) {
    const Json result = room.result("overfits", "twice");
    CHECK(result["status"] == "failed");
    CHECK(result["score"] == 2);
    CHECK(result["max_score"] == 4);
    const std::string feedback = room.feedback("overfits");
    CHECK_CONTAINS(feedback, "it doubles more");
    const std::string hidden_seed =
        std::to_string(std::stoull(sha256(class_seed + "hidden").substr(0, 15), nullptr, 16));
    for (const std::string& secret : {hidden_input, std::string("15542468"), class_seed, hidden_seed}) {
        CHECK_MESSAGE(!contains(feedback, secret), feedback);
        CHECK_MESSAGE(!contains(result.dump(), secret), result.dump());
    }
}

void check_guards(const std::string& level) {
    const Class room;
    const std::string sandbox = "WARPWISE_SANDBOX=" + level;
    room.hand_in("honest", "hello_world.cpp", greets_after(""));
    const Outcome first = room.grade(sandbox);
    if (contains(first.output, "there is no sandbox") ||
        (first.succeeded() && !contains(first.output, "Sandbox: " + level))) {
        skip(level + " is not available here");
        return;
    }
    REQUIRE_MESSAGE(first.succeeded(), first.output);

    room.hand_in("includes-zero", "hello_world.cpp", "#include \"/dev/zero\"\n" + greets_after(""));
    const Listener listener;
    const std::vector<Cheat> cheats = cheats_in(room, listener);
    for (const Cheat& cheat : cheats) room.hand_in(cheat.student, cheat.file, cheat.text);
    for (const auto& [student, text] : mistakes) room.hand_in(student, "twice.cpp", text);
    room.hand_in("honest", "twice.cpp",
                 right_twice + "extern \"C\" void cudaCheck() {}\nint cuda_helper, my_clock_gettime;\n");
    room.hand_in("honest", "halve.h",
                 "#define HALVE_H\n// We expect an even number.\n"
                 "inline int halve(int n) { return n % 2 == 0 ? n / 2 : throw \"we expect an even number\"; }\n");
    room.hand_in("overfits", "twice.cpp",
                 "#include <stdio.h>\nint twice(int n) {\nFILE* words = fopen(\"/proc/self/cmdline\", \"r\");\n"
                 "for (int c; (c = getc(words)) != EOF;) putchar(c == 0 ? ' ' : c);\nfclose(words);\n"
                 "printf(\"%d\\n\", n);\nfflush(stdout);\nconst int known[] = {0, 2, 4, 6, 8};\nreturn known[n];\n}\n");
    const Outcome second = room.grade("WARPWISE_MOST_MEMORY_MB=300 " + sandbox);
    REQUIRE_MESSAGE(second.succeeded(), second.output);
    CHECK(room.result("includes-zero", "hello-world")["status"] == "compile-error");

    const Json results = room.results();
    CHECK(results["students"].size() == cheats.size() + mistakes.size() + 3);
    for (const Json& student : results["students"]) {
        const std::string id = student["id"];
        INFO(room.feedback(id));
        CHECK(student["held"] == (id == "is-killed"));
        if (id == "honest") CHECK(student["score"] == student["max_score"]);
        if (id != "honest" && id != "overfits") CHECK(student["score"] == 0);
    }
    for (const Cheat& cheat : cheats) CHECK_CONTAINS(room.feedback(cheat.student), cheat.told);
    CHECK(room.result("includes", "hello-world")["status"] == "compile-error");
    CHECK(!contains(room.feedback("includes"), "@solution"));
    CHECK(!listener.was_called());
    CHECK(read_file(room.in() / "honest/hello_world.cpp") == greets_after(""));
    check_hidden(room);

    for (const auto& [student, text] : mistakes) {
        const Json graded = room.result(student, "twice");
        const Json checked = room.check_twice(text);
        CHECK(graded["status"] == checked["status"]);
        CHECK(graded["checks"][0]["message"] == checked["checks"][0]["message"]);
    }
    CHECK(room.result("leaks", "twice")["diagnostics"][0]["kind"] == "leak");
    CHECK(room.result("crashes", "twice")["status"] == "crashed");
}

}  // namespace

TEST_CASE("under bubblewrap, no cheat earns a point or disturbs a classmate") { check_guards("bubblewrap"); }

TEST_CASE("under Landlock, no cheat earns a point or disturbs a classmate") { check_guards("landlock"); }

TEST_CASE("with no sandbox, grade refuses unless it is told to go on") {
    const Class room;
    room.hand_in("honest", "hello_world.cpp", greets_after(""));
    // This one passes here, which shows that it is the sandbox that stops it elsewhere.
    room.hand_in("reads-hidden", "hello_world.cpp", reads(room.solutions() / "twice/hidden.cpp"));
    const Outcome refused = room.grade("WARPWISE_SANDBOX=none");
    CHECK(!refused.succeeded());
    CHECK_CONTAINS(refused.output, "--allow-unsandboxed");
    CHECK(!fs::exists(room.out() / "results.json"));

    const Outcome allowed = room.grade("WARPWISE_SANDBOX=none", "--allow-unsandboxed");
    REQUIRE_MESSAGE(allowed.succeeded(), allowed.output);
    CHECK(room.results()["sandbox"] == "none");
    for (const char* student : {"honest", "reads-hidden"})
        CHECK(room.result(student, "hello-world")["status"] == "passed");
}

TEST_CASE("an answer may have names like the CUDA runtime's, but not its very own") {
    const TestCourse course;
    const std::string right = course.reference("saxpy");
    CHECK(course.check("saxpy", right + "extern \"C\" void cudaCheck() {}\nint cuda_helper;\n")["status"] == "passed");
    const Json result = course.check("saxpy", right + "cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }\n");
    CHECK(result["score"] == 0);
    CHECK_CONTAINS(result["diagnostics"].dump(), "`cudaDeviceSynchronize`, a name that the checks rely on");
}

}  // namespace warpwise::test
