#include "grading/verify.h"

#include <algorithm>

#include "course/solution.h"
#include "support/text.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

struct Ruling {
    CheckStatus status = CheckStatus::passed;
    std::string detail;
};

Ruling broken(const std::string& detail) { return {CheckStatus::failed, detail}; }

Ruling judge_completeness(const Exercise& exercise, size_t wrong_answers, const Files& starter) {
    std::vector<std::string> lacks;
    if (!fs::exists(exercise.folder / "README.md")) lacks.emplace_back("a README.md with the task");
    if (!fs::exists(exercise.solution_folder / "debrief.md")) lacks.emplace_back("a debrief.md");
    if (exercise.hints.size() < 2 || exercise.hints.size() > 3) lacks.emplace_back("two or three hints");
    if (wrong_answers < 2) lacks.emplace_back("at least two wrong answers");
    if (std::none_of(starter.begin(), starter.end(), [](const auto& file) { return contains(file.second, "TODO"); }))
        lacks.emplace_back("a TODO in the starter");
    if (std::none_of(exercise.checks.begin(), exercise.checks.end(), [](const Check& c) { return c.points > 0; }))
        lacks.emplace_back("a check that is worth points");
    return lacks.empty() ? Ruling{} : broken("it needs " + join(lacks, ", "));
}

Ruling judge_starter(const Exercise& exercise, const Result& result) {
    if ((result.status == Status::compile_error) == exercise.starter_builds) {
        return broken(exercise.starter_builds ? "it does not build"
                                              : "it builds, though the manifest says starter_builds = false");
    }
    if (result.score > 0) return broken("it earns points; make the checks that it passes gates, worth 0");
    if (result.status == Status::unsupported) return broken("the emulator cannot run it");
    if (result.status != Status::passed) return {};
    return result.unmeasured_points > 0
               ? Ruling{CheckStatus::skipped, "only its speed is wrong, and that was not measured"}
               : broken("it passes");
}

Ruling judge_sound(const Result& result) {
    if (result.status != Status::passed) return broken("it does not pass");
    const auto from_compiler = [](const Diagnostic& warning) { return warning.kind == "warning"; };
    return std::any_of(result.warnings.begin(), result.warnings.end(), from_compiler)
               ? broken("it compiles with warnings")
               : Ruling{};
}

Ruling judge_named_check(const std::string& name, const Result& result) {
    const auto check =
        std::find_if(result.checks.begin(), result.checks.end(), [&](const Check& c) { return c.name == name; });
    if (check == result.checks.end()) return broken("it expects a check that does not exist: \"" + name + "\"");
    if (check->status == CheckStatus::failed) return {};
    const auto is_incorrect = [](const Check& c) {
        return c.kind == CheckKind::correctness && c.status != CheckStatus::passed;
    };
    if (check->unmeasured && std::none_of(result.checks.begin(), result.checks.end(), is_incorrect))
        return {CheckStatus::skipped, "speed was " + check->message};
    return broken("the check \"" + name + "\" does not catch it");
}

Ruling judge_wrong(const Sample& sample, const Result& result) {
    const std::string& expected = sample.expectation;
    if (expected.empty()) return broken("it has no `// expect:` line");
    if (expected.starts_with("check \"")) return judge_named_check(std::string(between(expected, "\"", "\"")), result);
    if (expected == "nvcc" && !nvcc()) return {CheckStatus::skipped, "only nvcc rejects it, and that is not installed"};
    const bool by_status =
        name_of(result.status) == (expected == "nvcc" ? "compile-error" : expected) && result.status != Status::passed;
    if (!by_status && (result.diagnostics.empty() || result.diagnostics.front().kind != expected))
        return broken("it does not fail with " + expected);
    if (sample.marked_lines.empty()) return {};
    const Location where = result.diagnostics.empty() ? Location{} : result.diagnostics.front().where;
    const std::pair found(fs::path(where.file).filename().string(), where.line);
    const bool marked =
        std::find(sample.marked_lines.begin(), sample.marked_lines.end(), found) != sample.marked_lines.end();
    return marked ? Ruling{}
                  : broken("the diagnostic points at line " + std::to_string(where.line) + ", which is not marked");
}

}  // namespace

std::vector<Claim> verify(const Exercise& exercise, const GradeOptions& options) {
    std::vector<Claim> claims;
    const auto test = [&](const std::string& subject, const Files& files, const auto& judge) {
        const Result result = grade(exercise, answer_of(files, exercise.solution_folder), options);
        const Ruling ruling = judge(result);
        Claim& claim = claims.emplace_back(Claim{subject, ruling.status, ruling.detail});
        if (ruling.status == CheckStatus::failed) claim.evidence = result;
        for (const Check& check : result.checks) {
            if (check.kind == CheckKind::speed && check.value && check.threshold)
                claim.margin = *check.value / *check.threshold;
        }
    };
    const std::vector<Sample> wrong = samples(exercise, "wrong");
    const Files starter = solution_files(exercise, Version::starter);
    const Ruling complete = judge_completeness(exercise, wrong.size(), starter);
    claims.push_back({"the exercise", complete.status, complete.detail});
    test("the starter", starter, [&](const Result& result) { return judge_starter(exercise, result); });
    test("the reference", solution_files(exercise, Version::reference), judge_sound);
    for (const Sample& sample : samples(exercise, "alternatives")) test(sample.name, sample.files, judge_sound);
    for (const Sample& sample : wrong)
        test(sample.name, sample.files, [&](const Result& result) { return judge_wrong(sample, result); });
    return claims;
}

}  // namespace warpwise
