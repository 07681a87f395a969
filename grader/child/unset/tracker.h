#pragma once

#include "child/unset/marks.h"
#include "child/unset/processor.h"

/// Tells moving an unset value, which is no mistake, from using it.
///
/// Hooks see loads and stores, but not registers, nor locals whose address is never taken. So once a thread loads an
/// unset byte, each hook reads ahead through the instructions that will run before the next one, and carries the marks
/// along with the bytes. It runs nothing, and where it loses track it takes a value to be set. Unoptimised code that
/// may not use the callee-saved registers (toolchain/flags.cpp) holds nothing in a register across a hook, so between
/// hooks the marks in memory are all the state that there is.
namespace warpwise::unset {

/// Where the code that called a hook will go on.
struct Position {
    uintptr_t instruction;
    uintptr_t stack;
    uintptr_t frame;  ///< the frame pointer, at which the caller's is kept

    /// Its variables lie between `stack` and this.
    uintptr_t variables_end() const {
        return has_variables_above_frame_pointer ? frame_end(frame, *reinterpret_cast<const uintptr_t*>(frame)) : frame;
    }
};

/// For use in the hook itself.
#define WARPWISE_CALLER_POSITION \
    warpwise::unset::position_of(__builtin_return_address(0), __builtin_dwarf_cfa(), __builtin_frame_address(0))

inline Position position_of(const void* return_address, const void* callers_stack, const void* hook_frame) {
    return {reinterpret_cast<uintptr_t>(return_address), reinterpret_cast<uintptr_t>(callers_stack),
            *static_cast<const uintptr_t*>(hook_frame)};
}

/// The load that brought an unset value from memory.
struct Origin {
    uintptr_t address;
    uint32_t instruction;  ///< just past it, as a return address is
    uint16_t bytes;
    Mark mark;
};

/// One thread's state.
class Tracker {
public:
    /// Whether a hook that is called from this frame must read ahead, though it has loaded nothing unset.
    bool is_watching(uintptr_t frame) { return frame_count_ > 0 && is_near_marked_frame(frame); }

    /// For a new thread.
    void restart() {
        deepest_mark_ = UINTPTR_MAX;
        frame_count_ = slots_stored_ = 0;
    }

    /// Reads ahead. The hook has admitted `bytes` at `address`.
    void follow(Position position, uintptr_t address = 0, size_t bytes = 0);

    /// A variable on the stack has been marked.
    void note_marked_local(uintptr_t address) { deepest_mark_ = address < deepest_mark_ ? address : deepest_mark_; }

    /// A function ends: its marks must not be found by the next one to use that part of the stack.
    void leave_frame(uintptr_t frame) {
        if (deepest_mark_ < frame) clear_below(frame);
    }

    // For the reading ahead.
    bool watch(uintptr_t frame);
    void unwatch(uintptr_t frame, uintptr_t variables_end);
    void remember(uintptr_t slot, const Origin& origin);
    const Origin* origin_of(uintptr_t slot) const;

private:
    static constexpr int most_frames = 16;
    static constexpr int most_slots = 16;

    bool is_near_marked_frame(uintptr_t frame);
    void clear_below(uintptr_t frame);

    uintptr_t deepest_mark_ = UINTPTR_MAX;
    int frame_count_ = 0;
    unsigned slots_stored_ = 0;
    uintptr_t frames_[most_frames]{};  ///< those with marks that no hook would see read, the outermost first
    uintptr_t slots_[most_slots]{};    ///< where unset values were last stored on the stack
    Origin origins_[most_slots]{};
};

// The emulator defines these two, and so do the sanitizers' hooks.

/// The instruction that ends at `instruction` is about to use an unset value.
void report_use(uintptr_t instruction, const Origin& origin);

/// A wholly unset value is about to be stored through a pointer.
void note_move(uintptr_t to, size_t bytes, const Origin& origin);

constexpr const char* local_advice =
    "A variable declared without a value does not start at zero: it holds whatever its memory held before. Give it a "
    "value where it is declared, as in `int total = 0;`.";
constexpr const char* member_advice =
    "Members with no initialiser, and memory from `new` or `malloc`, hold leftovers until you store something there. "
    "Give them a value first.";

}  // namespace warpwise::unset
