#include "emulator/estimate/budget.h"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "child/record.h"
#include "emulator/api/runtime.h"
#include "emulator/estimate/turns.h"

namespace warpwise::emulator::estimate {
namespace {

constexpr double most_effort = 6;

/// The answer's own code cannot be counted, so it is profiled: at each tick of processor time, it is running or CUDA is.
constexpr int microseconds_per_tick = 10'000;
constexpr int most_host_seconds = 2;
constinit std::atomic<int> host_ticks = 0;

/// Made beforehand, since the tick may come in the middle of malloc.
std::string& last_words = *new std::string;

child::Record refusal(const std::string& reason) {
    return child::Record(RecordType::estimate).add("no_estimate", reason);
}

void count_tick(int /*signal*/) {
    if (RuntimeMutex::is_held() || is_between_turns()) return;
    if (++host_ticks != most_host_seconds * 1'000'000 / microseconds_per_tick) return;
    child::send_line(last_words);
    _exit(0);
}

void tick_every(int microseconds) {
    const itimerval timer{{0, microseconds}, {0, microseconds}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

double effort_of_operation() {
    constexpr double alone = 3e-6;
    constexpr double for_each_stream = 100e-9;
    return alone + for_each_stream * static_cast<double>(timeline.streams.size());
}

double effort_of_choice(size_t threads) {
    constexpr double for_each_pair = 80e-9;
    return for_each_pair * static_cast<double>(threads * timeline.streams.size());
}

void Budget::apply_to(const std::function<void()>& call) {
    last_words =
        child::line_of(refusal("its code on the host was still running after " + std::to_string(most_host_seconds) +
                               " seconds. An estimate covers only what the GPU does, so move that work to a kernel")
                           .json());
    struct sigaction action {};
    action.sa_handler = count_tick;
    action.sa_flags = SA_RESTART;
    sigaction(SIGPROF, &action, nullptr);

    struct Scope {
        bool& applies;
        ~Scope() {
            tick_every(0);
            applies = false;
        }
    };
    const Scope scope{applies_ = true};
    tick_every(microseconds_per_tick);
    call();
}

bool Budget::covers(double effort, bool is_on_kernel) {
    if (!applies_) return true;
    spent_ += effort;
    if (is_on_kernel) on_kernels_ += effort;
    return spent_ <= most_effort;
}

bool Budget::has_half_left() const { return 2 * spent_ <= most_effort; }

void end_without_estimate(const std::string& reason) {
    refusal(reason).send();
    _exit(0);
}

}  // namespace warpwise::emulator::estimate
