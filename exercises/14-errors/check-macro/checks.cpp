#include <warpwise/checks.h>
#include <warpwise/program.h>

#include <cctype>

using namespace warpwise;

namespace {

/// A trial of try_macro.cu in which the call fails.
struct Failure {
    std::vector<std::string> arguments;
    std::string call;
    std::string name;
    std::string description;
};

Failure real_failure() {
    return {{"device"}, "cudaSetDevice(99)", "cudaErrorInvalidDevice", "invalid device ordinal"};
}

std::vector<Failure> pretended_failures() {
    const std::string call = "pretend(code_to_try)";
    return {
        {{"code", "2"}, call, "cudaErrorMemoryAllocation", "out of memory"},
        {{"code", "1"}, call, "cudaErrorInvalidValue", "invalid argument"},
        {{"code", "600"}, call, "cudaErrorNotReady", "device not ready"},
        {{"code", "719"}, call, "cudaErrorLaunchFailure", "unspecified launch failure"},
    };
}

Failure pretended_failure() {
    return pretended_failures().front();
}

int occurrences(const std::string& all, const std::string& part) {
    int count = 0;
    for (size_t at = all.find(part); at != all.npos; at = all.find(part, at + 1)) ++count;
    return count;
}

void expect_in_message(const ProgramRun& run, const std::string& part, const std::string& what,
                       const std::string& advice) {
    expect(!run.errors.empty(),
           "The call failed, and nothing was printed to standard error. Print the message with "
           "std::fprintf(stderr, ...), and do so for any code that the call itself returns but "
           "cudaSuccess.");
    const size_t at = run.errors.find(part);
    const bool found = at != run.errors.npos;
    // Line 2 must not be found in line 26.
    const bool cut_short = found && std::isdigit(static_cast<unsigned char>(part.back())) &&
                           std::isdigit(static_cast<unsigned char>(run.errors[at + part.size()]));
    expect(found && !cut_short,
           text("The message should hold ", what, ", ", quoted(part), ". ", advice));
}

void expect_one_call(const ProgramRun& run) {
    const int calls = occurrences(run.output, "pretend was called");
    expect(calls > 0,
           "The call was never made. If it is inside an assert, NDEBUG has removed it along with "
           "the test.");
    expect(calls == 1,
           text("The call was made ", calls,
                " times. A macro pastes in its argument wherever the parameter appears. Make the "
                "call once, and keep its result."));
}

}  // namespace

CORRECTNESS_CHECK("a call that succeeds passes in silence", 0) {
    const ProgramRun run = run_program({"twice"});
    expect(run.errors.empty(), "The calls returned cudaSuccess, so there is nothing to report.");
    expect_output(run, "the program carried on");
    expect_exit_code(run, 0);
}

CORRECTNESS_CHECK("the call is made exactly once", 0) {
    expect_one_call(run_program({"code", "0"}));
    expect_one_call(run_program(pretended_failure().arguments));
}

CORRECTNESS_CHECK("it is safe between an if and its else", 0) {
    for (const bool taken : {true, false}) {
        const ProgramRun run = run_program({"branch", taken ? "1" : "0"});
        expect(occurrences(run.output, "the else was taken") == (taken ? 0 : 1),
               text("In try_branch the condition was ", taken ? "true" : "false", ", yet the else ",
                    taken ? "ran" : "did not run",
                    ". It has attached itself to an if inside your macro. Wrap the macro's body "
                    "in do { ... } while (false), or move the if into a function."));
    }
}

CORRECTNESS_CHECK("a failure ends the program even under NDEBUG", 2) {
    for (const Failure& failure : pretended_failures()) {
        const ProgramRun run = run_program(failure.arguments);
        expect(occurrences(run.output, "the program carried on") == 0,
               text("The call returned ", failure.name,
                    ", and the program carried on. Test the value that the call returns, and stop "
                    "with std::exit. An assert does nothing here, as NDEBUG is defined."));
        expect_equal(run.exit_code, 1, "the exit status");
    }
}

CORRECTNESS_CHECK("the message quotes the call and names the error", 2) {
    for (const Failure& failure : {real_failure(), pretended_failure()}) {
        const ProgramRun run = run_program(failure.arguments);
        expect_in_message(run, failure.call, "the text of the call",
                          "In a macro, # before a parameter turns its argument into a string.");
        expect_in_message(run, failure.name, "the name of the error", "Ask cudaGetErrorName.");
        expect_in_message(run, failure.description, "the description of the error",
                          "Ask cudaGetErrorString.");
    }
    expect_in_message(run_program({"remainder", "102"}), "pretend(number % divisor)",
                      "the text of the call",
                      "In a format, % has a meaning of its own. Print the text through a %s.");
    expect_in_message(run_program({"inner"}), "pretend(OUT_OF_MEMORY)", "the text of the call",
                      "An argument that is passed on to a second macro is expanded on the way. Put "
                      "the # in GPU_CHECK itself.");
    const ProgramRun long_call = run_program({"long"});
    for (const char* part : {"particles)", "cudaErrorMemoryAllocation", "out of memory"}) {
        expect_in_message(
            long_call, part, "this too",
            "A call may be long. Print straight to stderr, and not into an array of fixed size.");
    }
}

CORRECTNESS_CHECK("the message gives the file and line of the call", 2) {
    for (const Failure& failure : {real_failure(), pretended_failure()}) {
        const ProgramRun run = run_program(failure.arguments);
        const std::string announcement = "checking line ";
        expect(run.output.starts_with(announcement), "Leave standard output to try_macro.cu.");
        const int line = std::stoi(run.output.substr(announcement.size()));
        expect_in_message(run, text("try_macro.cu:", line), "the place of the call",
                          "Put a colon and no spaces between the two. __FILE__ and __LINE__ give "
                          "that place only if they are written in the macro itself. In a function, "
                          "they give the function's own.");
    }
}
