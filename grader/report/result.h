#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "child/kinds.h"

/// A verdict as plain data. docs/reference/json.md describes each field for those who script against it.
namespace warpwise {

struct Location {
    std::string file;  ///< empty if no line of the student's is known
    int line = 0;
    std::string source;  ///< the text of that line
};

struct Diagnostic {
    struct Related {
        Location where;
        std::string message;
    };

    Kind kind = Kind::compile_error;
    Location where;
    std::string message;
    std::string advice;
    std::vector<Related> related;
    bool is_crash = false;  ///< it would end the program on its own, with no checker watching
};

/// One contestant of a speed check.
struct Timing {
    std::string role;  ///< answer, baseline, ceiling or peer
    std::string name;
    std::string unit;
    double rate = 0;
    double seconds = 0;
    std::vector<double> samples;
    std::string label;  ///< of its race, where a check has several
};

enum class Medal { none, bronze, silver, gold };

/// How far an answer's speed goes.
struct Standard {
    Medal medal = Medal::none;
    Medal next = Medal::none;  ///< the one to try for
    double next_rate = 0;
};

enum class EstimatedVerdict { fast_enough, too_slow, too_close };

/// How fast an answer would be on a card. The rates are in `unit`, for the problem that the speed check times.
struct Estimate {
    std::string card, card_name;
    double rate = 0, low = 0, high = 0;
    double seconds = 0;
    int divisor = 1;  ///< if more than 1, it is extrapolated from problems at least so many times smaller
    std::string unit;
    std::string limit;  ///< what holds it back, by name
    std::string cause;  ///< and in words
    Location where;
    double threshold = 0, baseline = 0, ceiling = 0;
    double reference = 0;  ///< 0 if that is not known
    Standard standard;

    EstimatedVerdict verdict() const {
        if (high < threshold) return EstimatedVerdict::too_slow;
        return low > threshold ? EstimatedVerdict::fast_enough : EstimatedVerdict::too_close;
    }
};

/// What the emulator counted for one input of a check.
struct InputCounts {
    std::string check, input;
    std::map<std::string, uint64_t> totals;
    std::string lines;  ///< JSON text

    bool is_like(const InputCounts& other) const { return check == other.check && input == other.input; }
};

enum class CheckKind { correctness, technique, speed };
enum class CheckStatus { passed, failed, skipped };
enum class Status { passed, failed, compile_error, crashed, timeout, missing, unsupported };

/// Whether a failure may be the machine's doing, from the least suspect to the most.
enum class MachineFault {
    unlikely,
    possible,  ///< a limit was reached, or the program ended before its checks began
    killed,    ///< by a signal that only another process has reason to send
};

struct Check {
    std::string name;
    CheckKind kind = CheckKind::correctness;
    int points = 0;
    CheckStatus status = CheckStatus::skipped;
    bool unmeasured = false;  ///< skipped for want of hardware, and so left out of the score
    std::string message;
    std::string output;  ///< what the student's code printed
    std::optional<double> value;
    std::optional<double> threshold;
    std::vector<Timing> timings;
    bool is_hidden = false;
    std::vector<std::string> limits_tried;  ///< those of the exercise's limits that it asked for
    Standard standard;                      ///< by its measured speed
    std::optional<Estimate> estimate;
    std::string no_estimate;           ///< why there is none, if one was asked for
    std::vector<Diagnostic> findings;  ///< the diagnostics and warnings of its own run
    bool has_wrong_result = false;     ///< it failed by what it expected, not by a crash, a limit or a diagnostic
};

struct Result {
    std::string id;
    std::string title;
    Status status = Status::failed;
    std::string backend;  ///< cpu, emulator or gpu
    std::string engine;   ///< source or ptx, if the emulator ran it
    std::string device;   ///< the GPU's name, if one was used
    int score = 0;
    int max_score = 0;
    int unmeasured_points = 0;
    std::vector<Check> checks;
    std::vector<Diagnostic> diagnostics;
    std::vector<Diagnostic> warnings;  ///< these change no verdict
    std::vector<std::string> notes;
    std::string review;               ///< why an instructor should look, if the emulator and the real tools disagree
    std::string trace;                ///< JSON text for `--html`, if that was asked for
    std::string closed_gate;          ///< the check whose failure keeps earned points from counting, if any
    std::vector<std::string> unpaid;  ///< checks that passed, but earn nothing while the answer is incorrect
    MachineFault machine_fault = MachineFault::unlikely;
    std::vector<InputCounts> counted;                  ///< one at most, unless every input was asked for
    std::map<std::string, uint64_t> reference_counts;  ///< for that one
    std::string hint;  ///< the exercise's hint for the first failed check, if nothing else explains that
};

/// The least that any of its speed checks has earned, by `medal_of`.
Medal least_medal(const Result& result, const auto& medal_of) {
    std::optional<Medal> least;
    for (const Check& check : result.checks) {
        if (check.kind == CheckKind::speed) least = std::min(least.value_or(Medal::gold), medal_of(check));
    }
    return least.value_or(Medal::none);
}

inline Medal measured_medal(const Result& result) {
    return least_medal(result, [](const Check& check) { return check.standard.medal; });
}

/// A measurement, if there is one, has the last word.
inline Medal estimated_medal(const Result& result) {
    return least_medal(result, [](const Check& check) {
        return check.estimate && check.timings.empty() ? check.estimate->standard.medal : Medal::none;
    });
}

inline bool is_estimated_too_slow(const Check& check) {
    return check.estimate && check.estimate->verdict() == EstimatedVerdict::too_slow;
}

inline bool is_estimated_too_slow(const Result& result) {
    return std::ranges::any_of(result.checks, [](const Check& check) { return is_estimated_too_slow(check); });
}

/// Of its inputs, the largest that a technique check tries, or else the largest of all. Null if there is none.
inline const InputCounts* most_telling(const std::vector<InputCounts>& counted, const std::vector<Check>& checks) {
    const auto worth = [&](const InputCounts& counts) {
        const auto check = std::ranges::find(checks, counts.check, &Check::name);
        const auto steps = counts.totals.find("lane_steps");
        return std::pair(check->kind == CheckKind::technique, steps != counts.totals.end() ? steps->second : 0);
    };
    return counted.empty() ? nullptr : &*std::ranges::max_element(counted, {}, worth);
}

/// Its notes, and last those on points that do not count.
inline std::vector<std::string> notes_of(const Result& result) {
    std::vector<std::string> notes = result.notes;
    if (!result.closed_gate.empty()) notes.push_back("No points count until \"" + result.closed_gate + "\" passes.");
    for (const std::string& name : result.unpaid)
        notes.push_back("\"" + name + "\" passed, but earns its points only when every correctness check does.");
    return notes;
}

constexpr std::string_view medal_names[] = {"", "bronze", "silver", "gold"};

constexpr std::string_view name_of(Medal medal) { return medal_names[static_cast<int>(medal)]; }

constexpr Medal medal_named(std::string_view name) {
    return enumerator_named<Medal>(medal_names, name).value_or(Medal::none);
}

constexpr std::string_view name_of(EstimatedVerdict verdict) {
    constexpr std::string_view names[] = {"fast-enough", "too-slow", "too-close"};
    return names[static_cast<int>(verdict)];
}

constexpr std::string_view name_of(CheckKind kind) {
    constexpr std::string_view names[] = {"correctness", "technique", "speed"};
    return names[static_cast<int>(kind)];
}

constexpr std::string_view name_of(CheckStatus status) {
    constexpr std::string_view names[] = {"passed", "failed", "skipped"};
    return names[static_cast<int>(status)];
}

constexpr std::string_view name_of(Status status) {
    constexpr std::string_view names[] = {"passed",  "failed",  "compile-error", "crashed",
                                          "timeout", "missing", "unsupported"};
    return names[static_cast<int>(status)];
}

}  // namespace warpwise
