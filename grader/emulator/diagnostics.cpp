#include "emulator/diagnostics.h"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "child/record.h"
#include "emulator/api/ignored_errors.h"
#include "emulator/dry_run.h"
#include "emulator/execution/thread.h"
#include "emulator/words.h"
#include "warpwise/profile.h"

namespace warpwise::emulator {
namespace {

std::optional<Diagnostic>& held = *new std::optional<Diagnostic>;

/// The kinds that are provoked on purpose, and how often each has been.
std::map<std::string, int>& allowed() {
    static auto& kinds = *[] {
        auto* listed = new std::map<std::string, int>;
        const char* setting = std::getenv("WARPWISE_ALLOW");

        std::string kind;
        for (const char c : std::string(setting == nullptr ? "" : setting) + ",") {
            if (c == ',') (*listed)[std::exchange(kind, "")] = 0;
            if (c != ',') kind += c;
        }
        return listed;
    }();
    return kinds;
}

void send(RecordType type, const Diagnostic& diagnostic) {
    std::vector<child::Record> related;
    for (const Diagnostic::Related& other : diagnostic.related) {
        if (other.site != 0)
            related.emplace_back()
                .add("at", sites.place(other.site))
                .add("message", other.message)
                .add("is_aside", other.is_aside);
    }

    child::Record(type)
        .add("kind", name_of(diagnostic.kind))
        .add("is_crash", diagnostic.is_crash)
        .add("at", sites.place(diagnostic.site))
        .add("message", diagnostic.message)
        .add("advice", diagnostic.advice)
        .add("related", related)
        .send();
}

bool is_holding_overflow() { return held && held->kind == Kind::undefined_behavior; }

/// A call that fails leaves its results unset, and may explain any other mistake too.
Diagnostic after_ignored_error(Diagnostic diagnostic) {
    const std::optional<Diagnostic>& ignored = ignored_error();
    if (!ignored || diagnostic.kind == Kind::invalid_call) return diagnostic;
    if (diagnostic.kind == Kind::uninitialized_read) return *ignored;
    diagnostic.related.push_back({ignored->site, "this call had failed, and its error was not looked at"});
    return diagnostic;
}

/// A bad index, with the overflow that made it.
Diagnostic with_cause(Diagnostic diagnostic) {
    const Diagnostic overflow = *std::exchange(held, std::nullopt);
    diagnostic.advice = overflow.message + " " + overflow.advice;
    diagnostic.related.push_back({overflow.site, "the arithmetic overflows here", true});
    return diagnostic;
}

}  // namespace

bool mistake_found = false;
uint64_t reports_made = 0;

void report_independent(const Diagnostic& found) {
    if (lone_thread_steps != 0) _exit(dry_run_passed);

    ++reports_made;
    const Diagnostic diagnostic = after_ignored_error(found);
    if (const auto entry = allowed().find(std::string(name_of(diagnostic.kind))); entry != allowed().end()) {
        ++entry->second;
        return;
    }

    mistake_found = true;
    send(RecordType::diagnostic, diagnostic);

    if (std::getenv("WARPWISE_DEBUG") != nullptr) {
        std::fflush(stdout);
        std::fprintf(stderr, "\nStopped at a mistake: %s\n", name_of(diagnostic.kind).data());
        std::raise(SIGTRAP);
    }
}

void report(const Diagnostic& diagnostic) {
    const Kind kind = diagnostic.kind;
    const bool is_race = kind == Kind::shared_race || kind == Kind::global_race || kind == Kind::stream_race;
    if (is_race) held.reset();  // the race explains what was held
    if (kind == Kind::out_of_bounds && is_holding_overflow()) return report(with_cause(diagnostic));

    release_held();
    if (!mistake_found) report_independent(diagnostic);
}

void hold(const Diagnostic& diagnostic) {
    if (std::getenv("WARPWISE_DEBUG") != nullptr) return report(diagnostic);  // a debugger must stop here, not later
    if (!held) held = diagnostic;
}

bool is_holding() { return held.has_value(); }

void release_held() {
    const std::optional<Diagnostic> diagnostic = std::exchange(held, std::nullopt);
    if (diagnostic && !mistake_found) report_independent(*diagnostic);
}

bool release_overflow() {
    if (!is_holding_overflow()) return false;
    release_held();
    return mistake_found;
}

void warn(const Diagnostic& diagnostic) {
    static auto& already_warned = *new std::set<Kind>;
    if (!mistake_found && already_warned.insert(diagnostic.kind).second) send(RecordType::warning, diagnostic);
}

void end_program() {
    release_held();
    std::fflush(nullptr);
    notify(&Observer::program_ends, false);
    _exit(1);
}

void fail_assertion(const std::string& condition, SiteId site) {
    report({Kind::failed_assertion, site, "The assertion `" + condition + "` fails for " + running_name() + "."});
    if (current != nullptr) abort_kernel(cudaErrorAssert);
    end_program();
}

void refuse(const std::string& what, SiteId site) {
    release_held();
    if (!mistake_found) {
        send(RecordType::diagnostic, {Kind::unsupported,
                                      site,
                                      "The emulator cannot run " + what + ".",
                                      "That is a limit of the emulator, not a mistake of yours.",
                                      {}});
    }
    end_program();
}

}  // namespace warpwise::emulator

namespace warpwise {

void allow_diagnostic(const std::string& kind) { emulator::allowed().try_emplace(kind, 0); }

int times_diagnosed(const std::string& kind) {
    const auto entry = emulator::allowed().find(kind);
    return entry == emulator::allowed().end() ? 0 : entry->second;
}

bool mistake_reported() { return emulator::mistake_found; }

}  // namespace warpwise
