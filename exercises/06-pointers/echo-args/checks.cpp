#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

namespace {

/// A command line, built up together with the output that it should give.
class CommandLine {
public:
    CommandLine& number(int value, const std::string& spelling = "") {
        arguments_.push_back(spelling.empty() ? show(value) : spelling);
        lines_ += text(arguments_.size(), ": number ", value, "\n");
        sum_ += value;
        return *this;
    }

    CommandLine& word(const std::string& argument) {
        arguments_.push_back(argument);
        lines_ += text(arguments_.size(), ": text [", argument, "]\n");
        return *this;
    }

    void expect_echoed() const {
        const ProgramRun run = run_program(arguments_);
        expect_output(run, text(lines_, "sum: ", sum_));
        expect_exit_code(run, 0);
    }

private:
    std::vector<std::string> arguments_;
    std::string lines_;
    int sum_ = 0;
};

}  // namespace

CORRECTNESS_CHECK("text is echoed in order", 2) {
    CommandLine().word(random_text(4)).expect_echoed();
    CommandLine().word(random_text(1)).word("two words").word(random_text(30)).expect_echoed();
}

CORRECTNESS_CHECK("numbers are recognised and added up", 3) {
    CommandLine().number(random_int(1, 99)).expect_echoed();
    CommandLine().number(0).number(random_int(-99, -1)).number(10, "010").expect_echoed();
    CommandLine mixed;
    for (int i = 0; i < 6; ++i) mixed.number(random_int(-9999999, 9999999)).word(random_text(3));
    mixed.expect_echoed();
    CommandLine()
        .number(0, "-0")
        .number(-9, "-09")
        .number(12, "0000000000000000000012")
        .expect_echoed();

    const int largest = static_cast<int>(task_limit("number"));
    CommandLine().number(largest).number(-largest - 1).expect_echoed();

    CommandLine longest;
    for (const int value : random_ints(task_limit("arguments"), -999, 999)) longest.number(value);
    longest.expect_echoed();
}

CORRECTNESS_CHECK("an argument that is only partly a number is text", 2) {
    CommandLine().word(show(random_int(1, 99)) + random_text(2)).expect_echoed();
    CommandLine()
        .word("2.5")
        .word("0x10")
        .word("b52")
        .word("4-2")
        .word("1 2")
        .word("--3")
        .expect_echoed();
    CommandLine()
        .word("5-")
        .word("12 ")
        .word("1e3")
        .word("1,000")
        .word("-x")
        .word("3€")
        .expect_echoed();
    CommandLine().word("12345678901234567890123rd").expect_echoed();
}

CORRECTNESS_CHECK("an empty argument and a lone minus sign are text", 1) {
    CommandLine().word("").expect_echoed();
    CommandLine().word("-").number(random_int(1, 99)).expect_echoed();
}

CORRECTNESS_CHECK("with no arguments it complains and reports failure", 1) {
    const ProgramRun run = run_program();
    expect_exit_code(run, 1);
    expect(run.output.empty(),
           "With no arguments, nothing should go to std::cout. Send the message to std::cerr.");
    expect(!run.errors.empty(), "With no arguments, tell the user what is missing, on std::cerr.");
}
