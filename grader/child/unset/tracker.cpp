#include "child/unset/tracker.h"

#include <algorithm>

#include "child/unset/read_ahead.h"

namespace warpwise::unset {

void Tracker::follow(Position position, uintptr_t address, size_t bytes) {
    ReadAhead(*this, position, address, bytes).run();
}

// A function that a watched one calls is watched too, since its last hook is followed by its caller's instructions.
bool Tracker::is_near_marked_frame(uintptr_t frame) {
    while (frame_count_ > 0 && frames_[frame_count_ - 1] < frame) --frame_count_;  // an exception has left them
    if (frame_count_ == 0) return false;
    const uintptr_t innermost = frames_[frame_count_ - 1];
    return innermost == frame || innermost == *reinterpret_cast<const uintptr_t*>(frame);
}

bool Tracker::watch(uintptr_t frame) {
    while (frame_count_ > 0 && frames_[frame_count_ - 1] < frame) --frame_count_;
    if (frame_count_ > 0 && frames_[frame_count_ - 1] == frame) return true;
    if (frame_count_ == most_frames) return false;
    frames_[frame_count_++] = frame;
    return true;
}

void Tracker::unwatch(uintptr_t frame, uintptr_t variables_end) {
    while (frame_count_ > 0 && frames_[frame_count_ - 1] <= frame) --frame_count_;
    for (unsigned i = 0; i < std::min<unsigned>(slots_stored_, most_slots); ++i) {
        if (slots_[i] < variables_end) slots_[i] = 0;
    }
}

void Tracker::remember(uintptr_t slot, const Origin& origin) {
    const Origin* known = origin_of(slot);
    const size_t index = known != nullptr ? known - origins_ : slots_stored_++ % most_slots;
    slots_[index] = slot;
    origins_[index] = origin;
}

const Origin* Tracker::origin_of(uintptr_t slot) const {
    const uintptr_t* end = slots_ + std::min<unsigned>(slots_stored_, most_slots);
    const uintptr_t* found = std::find(slots_, end, slot);
    return found == end ? nullptr : origins_ + (found - slots_);
}

void Tracker::clear_below(uintptr_t frame) {
    clear_marks(deepest_mark_, frame - deepest_mark_);
    deepest_mark_ = frame;
}

}  // namespace warpwise::unset
