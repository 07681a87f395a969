#include "emulator/estimate/skipping.h"

namespace warpwise::emulator::estimate {
namespace {

using ptx::LanesOf;
using ptx::Slot;

/// The turns that are run after the skipped ones.
constexpr uint64_t last_turns = 2;

/// A loop that data might end is run for so many turns, before it is taken to go on to the end of its count.
constexpr uint64_t turns_before_guess = 4096;

/// Long enough that a thread which walks along an array meets several cache lines.
uint64_t window_of(const Loop& loop) {
    constexpr unsigned long_body = 200;
    if (loop.has_inner_loop) return 2;
    return loop.instructions > long_body ? 4 : 16;
}

int64_t signed_value(const ptx::Warp& warp, Slot slot, int lane) {
    const uint64_t value = warp.value(slot, lane);
    return slot.is_wide() ? static_cast<int64_t>(value) : static_cast<int32_t>(value);
}

/// It wraps around, as registers do.
int64_t difference(int64_t a, int64_t b) { return static_cast<int64_t>(static_cast<uint64_t>(a) - b); }

}  // namespace

LoopSkipper::Event LoopSkipper::begin_turn(ptx::Warp& warp, const Loop& loop, ptx::Lanes lanes) {
    if (lanes != lanes_ && !is_in_window()) restart();
    lanes_ = lanes;
    ++turns_in_all_;

    // A test's operands hold what the turn before left in them, so turn 0 says nothing.
    const uint64_t window = window_of(loop);
    const uint64_t turn = turn_++;
    if (turn == 1 || turn == 2) read(warp, loop, turn == 1 ? first_ : second_);

    if (turn == 2 + window) {
        read(warp, loop, last_);
        const uint64_t left = turns_left(loop, window);
        if (left < 2 * window + last_turns) {
            restart();
            return Event::none;
        }
        skipped_ = left - window - last_turns;
        weight_ = 1 + static_cast<double>(skipped_) / static_cast<double>(window);
        return Event::window_begins;
    }

    if (turn != 2 + 2 * window) return Event::none;
    skip(warp, loop, window);
    restart();
    return Event::window_ends;
}

void LoopSkipper::read(const ptx::Warp& warp, const Loop& loop, Values& values) const {
    values.resize(loop.exit_tests.size() + loop.counters.size());
    auto value = values.begin();
    for (const auto& [a, b] : loop.exit_tests) {
        for (const int lane : LanesOf(lanes_))
            (*value)[lane] = difference(signed_value(warp, a, lane), signed_value(warp, b, lane));
        ++value;
    }
    for (const Slot counter : loop.counters) {
        for (const int lane : LanesOf(lanes_)) (*value)[lane] = signed_value(warp, counter, lane);
        ++value;
    }
}

bool LoopSkipper::is_steady(size_t value, uint64_t window) const {
    bool is_steady = true;
    for (const int lane : LanesOf(lanes_)) {
        const uint64_t step = difference(second_[value][lane], first_[value][lane]);
        is_steady &= static_cast<uint64_t>(difference(last_[value][lane], second_[value][lane])) == step * window;
    }
    return is_steady;
}

/// 0 if that is not known.
uint64_t LoopSkipper::turns_left(const Loop& loop, uint64_t window) {
    uint64_t fewest = UINT64_MAX;
    is_guess_ = loop.has_other_exit;
    for (size_t test = 0; test < loop.exit_tests.size(); ++test) {
        const bool is_foreseen = is_steady(test, window);
        is_guess_ |= !is_foreseen;

        for (const int lane : LanesOf(is_foreseen ? lanes_ : 0)) {
            const int64_t step = difference(second_[test][lane], first_[test][lane]);
            const int64_t gap = last_[test][lane];
            is_guess_ |= step == 0;
            if (step != 0 && (gap == 0 || (gap < 0) != (step < 0)))
                fewest = std::min(fewest, static_cast<uint64_t>(std::abs(gap / step)));
        }
    }

    const bool may_skip = fewest != UINT64_MAX && !loop.polls && (!is_guess_ || turns_in_all_ > turns_before_guess);
    return may_skip ? fewest : 0;
}

void LoopSkipper::skip(ptx::Warp& warp, const Loop& loop, uint64_t window) const {
    size_t value = loop.exit_tests.size();
    for (const Slot counter : loop.counters) {
        for (const int lane : LanesOf(is_steady(value, window) ? lanes_ : 0)) {
            const uint64_t step = difference(second_[value][lane], first_[value][lane]);
            warp.set_value(counter, lane, warp.value(counter, lane) + step * skipped_);
        }
        ++value;
    }
}

}  // namespace warpwise::emulator::estimate
