#include "emulator/estimate/stalls.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <string_view>

#include "emulator/diagnostics.h"

extern "C" char etext;  // the end of the program's code, which is below that of every shared library

namespace warpwise::emulator::estimate {
namespace {

constexpr long nanoseconds_between_looks = 200'000;

/// A loop that spins and counts its turns never repeats. After five seconds, any loop is taken for one.
constexpr unsigned most_looks = 5'000'000'000 / nanoseconds_between_looks;

/// A thread that is interrupted in a system call is put back to just before it.
struct Registers {
    std::string_view all;
    uintptr_t next_instruction;
    uint64_t call_number, arguments[3];
};

#if defined(__aarch64__)
constexpr std::string_view system_call{"\x01\x00\x00\xd4", 4};

Registers registers_of(const mcontext_t& machine) {
    const auto& x = machine.regs;
    return {{reinterpret_cast<const char*>(x), sizeof x}, machine.pc, x[8], {x[0], x[1], x[2]}};
}
#else
constexpr std::string_view system_call = "\x0f\x05";

Registers registers_of(const mcontext_t& machine) {
    const auto value = [&](int name) { return static_cast<uint64_t>(machine.gregs[name]); };
    return {{reinterpret_cast<const char*>(machine.gregs), REG_RIP * sizeof(greg_t)},
            value(REG_RIP),
            value(REG_RAX),
            {value(REG_RDI), value(REG_RSI), value(REG_RDX)}};
}
#endif

std::optional<Stall> futex_wait_of(const Registers& registers) {
    const auto* const code = reinterpret_cast<const char*>(registers.next_instruction);
    if (registers.call_number != SYS_futex || std::string_view(code, system_call.size()) != system_call)
        return std::nullopt;

    const int operation = static_cast<int>(registers.arguments[1]) & FUTEX_CMD_MASK;
    if (operation != FUTEX_WAIT && operation != FUTEX_WAIT_BITSET) return std::nullopt;
    const Stall stall{reinterpret_cast<const uint32_t*>(registers.arguments[0]),
                      static_cast<uint32_t>(registers.arguments[2])};
    return *stall.word == stall.value ? std::optional(stall) : std::nullopt;
}

}  // namespace

StallDetector::StallDetector() {
    sigset_t own;
    sigemptyset(&own);
    sigaddset(&own, signal);
    pthread_sigmask(SIG_UNBLOCK, &own, nullptr);

    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = signal;
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_MONOTONIC, &event, &timer_) != 0)
        refuse("an estimate of several host threads, for want of a timer", 0);
}

StallDetector::~StallDetector() { timer_delete(timer_); }

void StallDetector::note_progress() {
    states_ = {};
    looks_ = repeats_ = 0;
}

void StallDetector::look_soon() {
    if (is_armed_ != 0) return;
    is_armed_ = 1;
    const itimerspec once{.it_value = {0, nanoseconds_between_looks}};
    timer_settime(timer_, 0, &once, nullptr);
}

std::optional<Stall> StallDetector::look(const void* context) {
    const Registers registers = registers_of(static_cast<const ucontext_t*>(context)->uc_mcontext);
    if (const std::optional<Stall> wait = futex_wait_of(registers)) {
        note_progress();
        return wait;
    }

    const uint64_t state = std::hash<std::string_view>{}(registers.all) + registers.next_instruction;
    repeats_ = std::ranges::find(states_, state) != states_.end() ? repeats_ + 1 : 0;
    states_[looks_++ % states_.size()] = state;

    // A library may hold a lock that choosing the next thread needs, as malloc does.
    const bool is_in_program = registers.next_instruction < reinterpret_cast<uintptr_t>(&etext);
    if (looks_ >= most_looks && is_in_program && looks_ % repeats_of_a_stall == 0) return Stall{};
    if (repeats_ < repeats_of_a_stall) return std::nullopt;

    note_progress();
    return Stall{};
}

}  // namespace warpwise::emulator::estimate
