// Tells an estimate what host threads do outside CUDA. The functions of the C library are replaced for the whole program.

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "emulator/api/runtime.h"
#include "emulator/checkers/profile.h"
#include "emulator/estimate/host_calls.h"
#include "emulator/estimate/turns.h"
#include "emulator/hooks/host_threads.h"

namespace warpwise::emulator::estimate {
namespace {

constexpr long nanoseconds_per_second = 1'000'000'000;

pthread_key_t thread_key;

bool may_pass_turn() { return turns != nullptr && turns->are_taken() && !RuntimeMutex::is_held(); }

int change_mask(int how, const sigset_t* signals, sigset_t* before) {
    static auto* const change = original<decltype(pthread_sigmask)>("pthread_sigmask");
    return change(how, signals, before);
}

/// The sleep lasts so long on the card's clock. A program may also look at the real one, so there it lasts at least so long.
int sleep_for(const timespec& duration) {
    timespec end{};
    clock_gettime(CLOCK_MONOTONIC, &end);
    end.tv_sec += duration.tv_sec + (end.tv_nsec + duration.tv_nsec) / nanoseconds_per_second;
    end.tv_nsec = (end.tv_nsec + duration.tv_nsec) % nanoseconds_per_second;
    estimator->host_sleeps(static_cast<double>(duration.tv_sec) + static_cast<double>(duration.tv_nsec) * nanosecond);
    if (in_check_mode()) return 0;

    sigset_t looks;
    sigemptyset(&looks);
    sigaddset(&looks, StallDetector::signal);
    change_mask(SIG_BLOCK, &looks, nullptr);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, nullptr) == EINTR) continue;
    return change_mask(SIG_UNBLOCK, &looks, nullptr);
}

}  // namespace

void hook_threads() {
    struct sigaction action {};
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    action.sa_sigaction = [](int /*signal*/, siginfo_t* /*details*/, void* context) {
        const int saved = errno;
        if (turns != nullptr) turns->look_at_thread(context);
        errno = saved;
    };
    sigaction(StallDetector::signal, &action, nullptr);

    pthread_key_create(&thread_key, [](void* thread) {
        if (turns != nullptr) turns->end_thread(*static_cast<HostThread*>(thread));
    });
    pthread_atfork(nullptr, nullptr, [] { turns = nullptr; });
}

void report_end_of(HostThread& thread) { pthread_setspecific(thread_key, &thread); }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own are reserved names
extern "C" {

int nanosleep(const timespec* duration, timespec* rest) {
    const bool is_counted = estimator != nullptr && !RuntimeMutex::is_held() && !is_between_turns();
    return is_counted ? sleep_for(*duration) : static_cast<int>(syscall(SYS_nanosleep, duration, rest));
}

int usleep(useconds_t microseconds) {
    const long nanoseconds = 1000L * microseconds;
    const timespec duration{nanoseconds / nanoseconds_per_second, nanoseconds % nanoseconds_per_second};
    return nanosleep(&duration, nullptr);
}

unsigned sleep(unsigned seconds) {
    timespec rest{seconds, 0};
    return nanosleep(&rest, &rest) == 0 ? 0 : static_cast<unsigned>(rest.tv_sec);
}

int sched_yield() noexcept {
    if (!may_pass_turn()) return static_cast<int>(syscall(SYS_sched_yield));
    turns->yield();
    return 0;
}

// A thread that blocked the signal would keep its turn for ever.
int pthread_sigmask(int how, const sigset_t* signals, sigset_t* before) noexcept {
    if (signals == nullptr || how == SIG_UNBLOCK) return change_mask(how, signals, before);
    sigset_t others = *signals;
    sigdelset(&others, StallDetector::signal);
    return change_mask(how, &others, before);
}

int sigprocmask(int how, const sigset_t* signals, sigset_t* before) noexcept {
    const int error = pthread_sigmask(how, signals, before);
    if (error != 0) errno = error;
    return error != 0 ? -1 : 0;
}

int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept {
    static auto* const unlock = original<decltype(pthread_mutex_unlock)>(__func__);
    const int status = unlock(mutex);
    if (may_pass_turn()) turns->unlocked(mutex);
    return status;
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace warpwise::emulator::estimate
