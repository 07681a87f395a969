#pragma once

#include <array>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <optional>

namespace warpwise::emulator::estimate {

/// A thread cannot go on by itself.
struct Stall {
    /// If it waits in a futex, it can go on once this word has another value. Otherwise it has to be tried.
    const volatile uint32_t* word = nullptr;
    uint32_t value = 0;
};

/// Finds out that a host thread waits for another, by interrupting it and looking at its registers. That works for any
/// kind of wait: the C library's and OpenMP's end in a futex, and a spinning loop keeps coming back to the same state.
class StallDetector {
public:
    static constexpr int signal = SIGURG;

    /// A state may be seen twice by chance, as when the system sets the thread aside between two looks.
    static constexpr unsigned repeats_of_a_stall = 8;

    /// Watches the calling thread.
    StallDetector();
    ~StallDetector();
    StallDetector(const StallDetector&) = delete;
    StallDetector& operator=(const StallDetector&) = delete;

    /// Forgets what it has seen, since the thread has made a call.
    void note_progress();

    /// Has the signal sent to the thread once, soon.
    void look_soon();

    /// The signal has come.
    void note_signal() { is_armed_ = 0; }

    /// For its handler, with the context that it was given.
    std::optional<Stall> look(const void* context);

private:
    timer_t timer_{};
    volatile sig_atomic_t is_armed_ = 0;
    std::array<uint64_t, 64> states_{};  ///< hashes of the last ones seen
    unsigned looks_ = 0;
    unsigned repeats_ = 0;  ///< looks in a row that found a state again
};

}  // namespace warpwise::emulator::estimate
