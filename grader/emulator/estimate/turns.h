#pragma once

#include <sys/types.h>

#include <memory>
#include <vector>

#include "emulator/estimate/card_time.h"
#include "emulator/estimate/stalls.h"

namespace warpwise::emulator::estimate {

struct HostThread;

/// Under an estimate only one host thread runs at a time, so that their calls come in the same order on every run.
///
/// A turn ends with each call of CUDA, and wherever the thread has to wait. The next thread that can go on then has its
/// turn, in the order in which they were started. When none can, the card's time moves on to the first end of a wait. So a
/// thread that waits for its stream holds up no other, as on a GPU.
class Turns {
public:
    /// `charge` is told the effort that all this takes.
    Turns(CardTime& time, std::function<void(double)> charge) : time_(time), charge_(std::move(charge)) {}

    /// Whether the calling thread is one of several.
    bool are_taken() const;

    int add_thread(const Estimator::ThreadStarter& start);

    /// The running call returns only once that work is over.
    void wait_after_call(const Clock& work);
    void end_call();

    /// The program's own code is about to run inside a call, and may wait for another thread there.
    void watch_callback();

    /// Lets the others run for so many seconds of the card's time.
    void sleep(double seconds);

    // These are for thread_hooks.cpp.

    /// Lets the others run for as long as any can.
    void yield();

    /// Gives a thread that waits for this lock its chance, before the caller can take the lock again.
    void unlocked(const void* lock);

    /// The handler of StallDetector's signal.
    void look_at_thread(const void* context);

    void end_thread(HostThread& thread);

private:
    void begin(HostThread& thread);
    void wait_for_turn(HostThread& thread);

    /// Ends the caller's turn, and returns when it has the next. It waits for its `Wait`, or for the stall to end.
    void pass(const std::optional<Stall>& stall);

    /// From the thread at `first` on, and round again.
    HostThread& choose(size_t first);
    size_t place_of(const HostThread& thread) const;

    CardTime& time_;
    std::function<void(double)> charge_;
    std::vector<std::unique_ptr<HostThread>> threads_;  ///< in the order in which they were started
    pid_t ending_ = 0;            ///< a thread that has had its last turn, and may not be gone yet
    bool is_choice_due_ = false;  ///< and has left the choice of the next to the thread that it woke
    double last_time_ = 0;
    unsigned turns_at_that_time_ = 0;
    unsigned turns_since_trying_ = 0;  ///< a thread whose stall may be over
};

/// Null until the program starts a thread, and in a copy of the process.
inline Turns* turns = nullptr;

/// Whether the calling thread is starting, ending, or handing its turn on.
bool is_between_turns();

/// Sends the signal of StallDetector, and the end of each thread, to `turns`.
void hook_threads();

/// Has the end of the calling thread reported, after its thread_local objects are gone.
void report_end_of(HostThread& thread);

}  // namespace warpwise::emulator::estimate
