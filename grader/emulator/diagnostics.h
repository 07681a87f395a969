#pragma once

#include <string>
#include <vector>

#include "child/kinds.h"
#include "emulator/sites.h"

namespace warpwise::emulator {

struct Diagnostic {
    struct Related {
        SiteId site;
        std::string message;
        bool is_aside = false;  ///< worth showing only if it is on another line
    };

    Kind kind{};
    SiteId site = 0;
    std::string message;  ///< what happened
    std::string advice;   ///< the usual cure
    std::vector<Related> related;
    bool is_crash = false;  ///< it would end the program on its own, with no checker watching
};

/// Reports a mistake, unless one has been reported already: what follows the first is its consequence.
void report(const Diagnostic& diagnostic);

/// Reports a mistake even after others of its kind that are no cause of it, such as a second leak.
void report_independent(const Diagnostic& diagnostic);

/// Holds a mistake back: an unset value, in case a race turns out to explain it, or an overflow, in case it makes a bad
/// index. Anything else that goes wrong releases it.
void hold(const Diagnostic& diagnostic);
bool is_holding();
void release_held();

/// Releases the held mistake if it is an overflow. True if that was reported.
bool release_overflow();

/// Something worth knowing that is not a mistake. Each kind is said once.
void warn(const Diagnostic& diagnostic);

/// Ends the program, where it would crash on real hardware or cannot go on.
[[noreturn]] void end_program();

/// Ends the program because it is valid CUDA that the emulator cannot run. `what` is a noun phrase.
[[noreturn]] void refuse(const std::string& what, SiteId site);

/// Reports that, and ends the kernel or the program.
[[noreturn]] void fail_assertion(const std::string& condition, SiteId site);

/// Set once a mistake is reported. Checkers may then save their effort.
extern bool mistake_found;

/// Counts those that are allowed, too.
extern uint64_t reports_made;

}  // namespace warpwise::emulator
