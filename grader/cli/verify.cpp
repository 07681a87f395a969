#include "grading/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "cli/console.h"
#include "grading/verify_seeds.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/text.h"

namespace warpwise::cli {
namespace {

/// Folds the repeats of one claim into one: it holds only if it held every time.
std::string describe(const std::vector<Claim>& repeats, size_t runs, const Style& style, bool with_evidence,
                     CheckStatus& status) {
    const Claim* shown = &repeats.front();
    std::vector<double> margins;
    size_t held = 0;
    for (const Claim& claim : repeats) {
        const bool is_first_skip = claim.status == CheckStatus::skipped && shown->status == CheckStatus::passed;
        if (claim.status == CheckStatus::failed || is_first_skip) shown = &claim;
        if (claim.margin) margins.push_back(*claim.margin);
        held += claim.status == CheckStatus::passed ? 1 : 0;
    }
    status = shown->status;

    std::string detail = shown->detail;
    if (!margins.empty()) {
        const auto [least, most] = std::minmax_element(margins.begin(), margins.end());
        detail += detail.empty() ? "" : "; ";
        detail += repeats.size() == 1
                      ? fmt::format("{:.3g} x its speed threshold", *least)
                      : fmt::format("{:.3g} to {:.3g} x its speed threshold; as expected in {} of {} runs", *least,
                                    *most, held, repeats.size());
    }
    if (detail.empty() && repeats.size() > runs)
        detail = fmt::format("as expected in {} of {} runs", held, repeats.size());
    if (detail.empty()) return "";

    std::string mark = style.good("✓");
    if (status == CheckStatus::failed) mark = style.bad("✗");
    if (status == CheckStatus::skipped) mark = style.dim("-");
    const std::string line = fmt::format("    {} {}: {}\n", mark, shown->subject, detail);
    return with_evidence && shown->evidence ? line + "\n" + Style{}.paragraph(render(*shown->evidence, {}), 8) + "\n"
                                            : line;
}

/// Prints each exercise's claims as they come, from any thread, and counts them.
class Tally {
public:
    explicit Tally(size_t runs) : runs_(runs) {}

    void add(const std::string& heading, const std::vector<Claim>& claims) {
        const std::lock_guard lock(counting_);
        std::string details;
        bool holds = true;
        for (const std::vector<Claim>& repeats : by_subject(claims)) {
            CheckStatus status{};
            details += describe(repeats, runs_, style_, holds, status);
            ++totals_.at(static_cast<size_t>(status));
            holds &= status != CheckStatus::failed;
        }
        print(fmt::format("{} {}\n{}", holds ? style_.good("✓") : style_.bad("✗"), heading, details));
    }

    /// Prints the totals, and returns the exit code.
    int finish(const std::string& seeds) const {
        const auto [passed, failed, skipped] = totals_;
        print(fmt::format("\n{}\nverify: {} passed, {} failed, {} skipped\n", seeds, passed, failed, skipped));
        return failed == 0 ? exit_passed : exit_failed;
    }

private:
    static std::vector<std::vector<Claim>> by_subject(const std::vector<Claim>& claims) {
        std::vector<std::vector<Claim>> groups;
        for (const Claim& claim : claims) {
            const auto same = std::find_if(groups.begin(), groups.end(),
                                           [&](const auto& repeats) { return repeats[0].subject == claim.subject; });
            (same != groups.end() ? *same : groups.emplace_back()).push_back(claim);
        }
        return groups;
    }

    const Style style_ = style_for(stdout);
    size_t runs_;
    std::mutex counting_;
    std::array<int, 3> totals_{};
};

bool has_any(const Selection& selection, const std::vector<std::string>& subjects) {
    return std::any_of(subjects.begin(), subjects.end(), [&](const std::string& name) { return selection.has(name); });
}

/// The exercises that have something to prove. A name after --only that fits none of them is an Error.
std::vector<Exercise> chosen_exercises(const Arguments& arguments) {
    std::vector<Exercise> exercises = named_or_all(Course(arguments.course), arguments);
    if (arguments.only.empty()) return exercises;

    std::vector<Exercise> chosen;
    std::vector<std::string> known;
    for (const Exercise& exercise : exercises) {
        const std::vector<std::string> subjects = (arguments.seeds > 0 ? sound_subjects_of : subjects_of)(exercise);
        if (has_any({arguments.only}, subjects)) chosen.push_back(exercise);
        known.insert(known.end(), subjects.begin(), subjects.end());
    }

    for (const std::string& name : arguments.only) {
        if (has_any({{name}}, known)) continue;
        const std::string choices = exercises.size() == 1 ? ". There are: " + join(known, ", ") : "";
        throw Error("--only " + name + " names nothing that is proved here" + choices);
    }
    return chosen;
}

GradeOptions options_for(const Exercise& exercise, GradeOptions options) {
    options.on_step = [&exercise](const std::string& step) { show_step(exercise.id + ": " + step); };
    return options;
}

int prove_claims(const std::vector<Exercise>& exercises, const Arguments& arguments) {
    GradeOptions shared = grade_options(arguments);
    shared.sanitize = arguments.sanitize;
    Tally tally(arguments.repeat);

    for_each_parallel(exercises.size(), shared.jobs, [&](size_t i) {
        GradeOptions options = options_for(exercises[i], shared);
        options.jobs = std::max<size_t>(1, shared.jobs / exercises.size());

        std::vector<Claim> claims;
        for (int run = 0; run < arguments.repeat; ++run, ++options.seed) {
            for (Claim& claim : warpwise::verify(exercises[i], options, arguments.timings, {arguments.only}))
                claims.push_back(std::move(claim));
        }
        tally.add(exercises[i].id, claims);
    });
    return tally.finish(fmt::format("seed {}", shared.seed));
}

int prove_on_seeds(const std::vector<Exercise>& exercises, const Arguments& arguments) {
    if (arguments.backend == Backend::gpu) throw Error("--seeds does not use a GPU. There, use --repeat.");
    const GradeOptions options = grade_options(arguments);
    Tally tally(1);

    size_t done = 0;
    for (const Exercise& exercise : exercises) {
        const std::vector<Claim> claims =
            verify_seeds(exercise, options_for(exercise, options), arguments.seeds, {arguments.only});
        tally.add(fmt::format("{} ({} of {})", exercise.id, ++done, exercises.size()), claims);
    }
    return tally.finish(fmt::format("seeds {} to {}", options.seed, options.seed + arguments.seeds - 1));
}

}  // namespace

int verify(const Arguments& arguments) {
    const std::vector<Exercise> exercises = chosen_exercises(arguments);
    return arguments.seeds > 0 ? prove_on_seeds(exercises, arguments) : prove_claims(exercises, arguments);
}

}  // namespace warpwise::cli
