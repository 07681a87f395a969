#pragma once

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
};

/// Its notes, and last those on points that do not count.
inline std::vector<std::string> notes_of(const Result& result) {
    std::vector<std::string> notes = result.notes;
    if (!result.closed_gate.empty()) notes.push_back("No points count until \"" + result.closed_gate + "\" passes.");
    for (const std::string& name : result.unpaid)
        notes.push_back("\"" + name + "\" passed, but earns its points only when every correctness check does.");
    return notes;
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
