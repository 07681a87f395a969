#pragma once

#include <functional>

#include "child/card.h"
#include "child/record.h"
#include "emulator/observer.h"

namespace warpwise::emulator {

namespace ptx {
struct Launch;
}

/// A time that is not known exactly. About nine times in ten, it lies between `least` and `most`.
struct Seconds {
    double least = 0, likely = 0, most = 0;
};

/// How many instructions may be spent on running a program's launches whole. Its results are worth several seconds.
constexpr double whole_work_for_program = 400e6;

/// How much of a stretch of work the estimator could follow.
struct Coverage {
    double work = 0;          ///< the instructions that its launches take
    double busy_seconds = 0;  ///< their time, if each had had enough blocks to keep the card busy
    bool is_whole = true;     ///< no launch was left out
    bool has_estimate = true;
};

/// Works out when each operation would end on a card. Its code is in estimate/, and is linked only for `--estimate`.
class Estimator : public Observer {
public:
    virtual const Card& card() const = 0;

    /// Estimates a launch from a sample of its blocks, and says whether it is to be run as well.
    virtual bool take_launch(ptx::Launch& launch) = 0;

    /// Whether a copy, a fill or a library's call is to be carried out.
    virtual bool carries_out(const Operation& operation) = 0;

    virtual void allocated(const Allocation& allocation, bool is_from_pool) = 0;
    virtual void registered(size_t bytes) = 0;
    virtual void instantiated(size_t nodes) = 0;
    virtual void graph_launched() = 0;
    virtual void host_waits_for(const Clock& clock) = 0;
    virtual void host_sleeps(double seconds) = 0;

    /// The calling thread has left the runtime.
    virtual void call_ends() = 0;

    /// Starts a host thread, which first calls the function that is given. Returns pthread_create's status.
    using ThreadStarter = std::function<int(const std::function<void()>& wait_for_turn)>;
    virtual int add_thread(const ThreadStarter& start) = 0;

    /// An event is recorded, at this tick of the stream.
    virtual void mark(int stream, Tick tick) = 0;

    /// When all that the clock stands for was over. The host must have waited for it.
    virtual Seconds time_of(const Clock& clock) = 0;

    // The rest is for the harness.

    /// The host's time, from the start of the program.
    virtual Seconds now() const = 0;

    /// Whether, since start_afresh(), the host has had to copy from or to pageable memory.
    virtual bool has_copied_pageable() const = 0;

    /// The host waits for work that takes so long.
    virtual void spend(double seconds) = 0;

    /// Calls the answer. If it does more than an estimate has time for, that is reported and the process ends.
    virtual void run_answer(const std::function<void()>& answer) = 0;

    /// Whether there is time for the answer to do once more all that it has done.
    virtual bool can_repeat_answer() const = 0;

    /// From now on, each run of a check is carried out for up to `work` instructions.
    virtual void follow_results(double work) = 0;

    /// What is in memory now is the input of a race.
    virtual void note_inputs() = 0;

    /// A problem of another size begins, from those inputs. Earlier samples do not stand for its launches.
    virtual void forget_launches() = 0;

    /// Says that the allocation has been given values.
    virtual void filled(const Allocation& allocation) = 0;

    /// Empties the L2 cache, and forgets what has been done so far.
    virtual void start_afresh() = 0;

    /// Of what has been done since then.
    virtual Coverage coverage() const = 0;

    /// Adds what has been done since then, and where most of its time goes; or else why it has no estimate.
    virtual void describe(child::Record& record) const = 0;
};

/// Null unless this run is an estimate.
inline Estimator* estimator = nullptr;

}  // namespace warpwise::emulator
