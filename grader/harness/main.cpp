// Runs the checks that the grader names, and reports each in records. Usage: checks SEED NAME...

#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS
#include <doctest/doctest.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "child/record.h"
#include "harness/harness.h"

namespace warpwise::harness {
namespace {

using child::Record;

/// doctest's exit code says nothing of a check that never ran or never finished. These records do.
class RecordReporter : public doctest::IReporter {
public:
    explicit RecordReporter(const doctest::ContextOptions& /*options*/) {}

    void test_case_start(const doctest::TestCaseData& check) override {
        Record(RecordType::begin).add("name", check.m_name).send();
    }

    void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
        std::fflush(stdout);
        end_input();
        Record(RecordType::end)
            .add("passed", stats.failure_flags == 0)
            .add("assertions", stats.numAssertsCurrentTest)
            .send();
    }

    void test_case_exception(const doctest::TestCaseException& thrown) override {
        Record(RecordType::exception).add("message", thrown.error_string.c_str()).send();
    }

    void log_assert(const doctest::AssertData& assertion) override {
        if (!assertion.m_failed) return;
        if (assertion.m_threw && (assertion.m_at & doctest::assertType::is_normal) != 0) {
            return Record(RecordType::exception).add("message", assertion.m_exception.c_str()).send();
        }

        std::string message = std::string("This should hold, and does not: ") + assertion.m_expr;
        if (assertion.m_decomp.size() > 0) message += std::string("\nwith the values: ") + assertion.m_decomp.c_str();
        Record(RecordType::failure).add("message", message).send();
    }

    void log_message(const doctest::MessageData& message) override {
        if ((message.m_severity & doctest::assertType::is_warn) == 0)
            Record(RecordType::failure).add("message", message.m_string.c_str()).send();
    }

    void report_query(const doctest::QueryData& /*query*/) override {}
    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*check*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*check*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}
};

DOCTEST_REGISTER_REPORTER("records", 1, RecordReporter);

void run_check(const std::string& name) {
    std::string filter = name;
    for (char& c : filter) {
        if (c == ',' || c == '\\') c = '?';  // doctest would split the filter there
    }

    doctest::Context context;
    context.setOption("reporters", "records");
    context.setOption("case-sensitive", true);
    context.setOption("no-breaks", true);
    context.addFilter("test-case", filter.c_str());
    context.run();
}

}  // namespace
}  // namespace warpwise::harness

int main(int argc, char** argv) {
    using namespace warpwise::harness;
    constexpr int first_name = 2;
    constexpr int usage_error = 2;
    if (argc <= first_name) return usage_error;

    start_backend();
    for (int i = first_name; i < argc && (i == first_name || backend_is_usable()); ++i) {
        seed_random(std::strtoull(argv[1], nullptr, 10), argv[i]);
        run_check(argv[i]);
    }
    return 0;
}
