#include "emulator/estimate/turns.h"

#include <semaphore.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "emulator/api/runtime.h"
#include "emulator/estimate/budget.h"

namespace warpwise::emulator::estimate {

struct HostThread {
    HostThread() { sem_init(&turn, 0, 0); }

    sem_t turn{};
    std::optional<StallDetector> detector;
    std::atomic<bool> is_passing = true;  ///< it is in the code of this file, where it must not be disturbed

    Wait wait;
    std::optional<Stall> stall;
    bool has_been_tried = false;  ///< in a stall with no word, since another thread last got on
    unsigned unlocks = 0;         ///< in this turn
};

namespace {

/// A thread may call CUDA over and over until another has done something. After so many turns, the other gets its chance.
constexpr unsigned most_turns_in_a_row = 1000;

constinit thread_local HostThread* own_thread = nullptr;

/// Other threads would find the runtime locked, unless the call is only waiting for a callback.
bool is_inside_call() {
    return RuntimeMutex::is_held() && (timeline.running() == nullptr || timeline.running()->work != Work::callback);
}

}  // namespace

bool is_between_turns() { return turns != nullptr && (own_thread == nullptr || own_thread->is_passing); }

bool Turns::are_taken() const { return turns != nullptr && !is_between_turns() && threads_.size() > 1; }

int Turns::add_thread(const Estimator::ThreadStarter& start) {
    if (threads_.empty()) {
        turns = this;
        hook_threads();
        HostThread& first = *threads_.emplace_back(std::make_unique<HostThread>());
        sem_post(&first.turn);
        begin(first);
    }
    if (turns == nullptr || own_thread == nullptr) return start({});

    own_thread->is_passing = true;
    charge_(effort_of_thread);
    auto thread = std::make_unique<HostThread>();
    const int status = start([this, added = thread.get()] { begin(*added); });
    if (status == 0) threads_.push_back(std::move(thread));

    own_thread->detector->note_progress();
    own_thread->is_passing = false;
    own_thread->detector->look_soon();
    return status;
}

void Turns::begin(HostThread& thread) {
    wait_for_turn(thread);
    own_thread = &thread;
    report_end_of(thread);
    thread.detector.emplace();
    thread.is_passing = false;
    thread.detector->look_soon();
}

void Turns::end_thread(HostThread& thread) {
    own_thread = nullptr;
    const size_t place = place_of(thread);
    threads_.erase(threads_.begin() + static_cast<ptrdiff_t>(place));
    if (threads_.empty()) return;

    // The first thread lingers until the process ends.
    if (gettid() != getpid()) ending_ = gettid();
    is_choice_due_ = true;
    for (const auto& other : threads_) other->has_been_tried = false;
    sem_post(&threads_[place % threads_.size()]->turn);
}

void Turns::wait_after_call(const Clock& work) { own_thread->wait.work.merge(work); }

void Turns::end_call() {
    if (are_taken()) pass(std::nullopt);
}

void Turns::watch_callback() {
    if (are_taken()) own_thread->detector->look_soon();
}

void Turns::sleep(double seconds) {
    const Seconds now = time_.now();
    own_thread->wait.moment = {now.least + seconds, now.likely + seconds, now.most + seconds};
    pass(std::nullopt);
}

void Turns::yield() {
    own_thread->detector->note_progress();
    pass(Stall{});
}

void Turns::unlocked(const void* lock) {
    // A loop that polls under a lock must lose its turn here, and not wherever a signal happens to find it.
    own_thread->detector->note_progress();
    if (++own_thread->unlocks >= most_turns_in_a_row) return pass(Stall{});

    const auto waits_for_it = [&](const auto& thread) { return thread->stall && thread->stall->word == lock; };
    if (std::ranges::any_of(threads_, waits_for_it)) pass(std::nullopt);
}

void Turns::look_at_thread(const void* context) {
    if (own_thread == nullptr) return;
    own_thread->detector->note_signal();
    if (!are_taken() || is_inside_call()) return;

    if (const std::optional<Stall> stall = own_thread->detector->look(context)) {
        charge_(effort_of_look * (stall->word != nullptr ? 1 : StallDetector::repeats_of_a_stall));
        pass(stall);
    }
    own_thread->detector->look_soon();
}

void Turns::pass(const std::optional<Stall>& stall) {
    HostThread& own = *own_thread;
    own.is_passing = true;
    own.stall = stall;
    own.unlocks = 0;
    if (!stall || stall->word != nullptr) {
        own.detector->note_progress();
        for (const auto& thread : threads_) thread->has_been_tried = false;
    }

    charge_(effort_of_choice(threads_.size()));
    if (HostThread& next = choose(place_of(own) + 1); &next != &own) {
        charge_(effort_of_turn);
        sem_post(&next.turn);
        wait_for_turn(own);
    }

    if (!stall) time_.wait_for(std::exchange(own.wait, {}));
    own.stall.reset();
    own.is_passing = false;
    own.detector->look_soon();
}

void Turns::wait_for_turn(HostThread& thread) {
    while (true) {
        while (sem_wait(&thread.turn) != 0) continue;
        if (!is_choice_due_) return;

        // Only once a thread is gone can another join it.
        while (ending_ != 0 && syscall(SYS_tgkill, getpid(), ending_, 0) == 0) syscall(SYS_sched_yield);
        ending_ = 0;
        is_choice_due_ = false;
        sem_post(&choose(place_of(thread)).turn);
    }
}

HostThread& Turns::choose(size_t first) {
    const auto next_that = [&](const auto& test) -> HostThread* {
        for (size_t i = 0; i < threads_.size(); ++i) {
            if (HostThread& thread = *threads_[(first + i) % threads_.size()]; test(thread)) return &thread;
        }
        return nullptr;
    };

    const double now = time_.now().likely;
    turns_at_that_time_ = std::exchange(last_time_, now) == now ? turns_at_that_time_ + 1 : 0;

    // The device catches up with the host, which ends some of the waits.
    std::vector<const Wait*> waits;
    for (const auto& thread : threads_) {
        if (!thread->stall && time_.known_end_of(thread->wait) > now) waits.push_back(&thread->wait);
    }
    for (const Wait* const wait : waits) time_.first_end({&wait, 1}, now);
    std::erase_if(waits, [&](const Wait* wait) { return time_.known_end_of(*wait) <= now; });

    HostThread* const ready = next_that([&](const HostThread& thread) {
        if (!thread.stall) return time_.known_end_of(thread.wait) <= now;
        return thread.stall->word != nullptr && *thread.stall->word != thread.stall->value;
    });

    // A thread that polls is tried before any time passes, since what it polls for may have happened.
    HostThread* const untried = next_that([](const HostThread& thread) {
        return thread.stall && thread.stall->word == nullptr && !thread.has_been_tried;
    });
    if (untried != nullptr && (ready == nullptr || ++turns_since_trying_ > most_turns_in_a_row)) {
        untried->has_been_tried = true;
        turns_since_trying_ = 0;
        return *untried;
    }

    // Time moves on when no thread can, or when they only go round in circles.
    if (!waits.empty() && (ready == nullptr || turns_at_that_time_ > most_turns_in_a_row)) {
        const double end = time_.first_end(waits, never);
        return *next_that([&](const HostThread& thread) {
            return std::ranges::count(waits, &thread.wait) != 0 && time_.known_end_of(thread.wait) <= end;
        });
    }

    // With nothing else left, only something outside the program can end a stall.
    return ready != nullptr ? *ready : *threads_[first % threads_.size()];
}

size_t Turns::place_of(const HostThread& thread) const {
    return std::ranges::find(threads_, &thread, &std::unique_ptr<HostThread>::get) - threads_.begin();
}

}  // namespace warpwise::emulator::estimate
