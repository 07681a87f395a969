// The student's code is compiled with -fsanitize=thread and -fsanitize-coverage=trace-pc, but linked with these
// functions in place of the sanitizer's library. They see its every load, store, call and branch.

#include <algorithm>
#include <utility>

#include "child/unset/functions.h"
#include "emulator/checkers/host_addresses.h"
#include "emulator/checkers/unset_values.h"
#include "emulator/dry_run.h"
#include "emulator/hooks/access.h"
#include "emulator/hooks/struct_copies.h"
#include "emulator/quick_run.h"

using namespace warpwise::emulator;
namespace unset = warpwise::unset;
using unset::Position;

#define INLINE __attribute__((always_inline)) inline

namespace {

/// Recursion would make chains of calls without end, so deeper calls than this share a site.
constexpr unsigned deepest_call = 14;

/// GCC traces one more branch after a function has announced its exit. It lies within this many bytes.
constexpr uintptr_t epilogue_bytes = 16;

/// The part of a host function's frame in which unset members are looked for, and the stretch below the stack pointer
/// in which ended variables are.
constexpr size_t prepared_frame_bytes = 2048;
constexpr size_t ended_frames_bytes = 64 << 10;

INLINE const void* caller_at(const Position& position) { return reinterpret_cast<const void*>(position.instruction); }

/// Every hook ends so. True if unset values are being followed here. A copy of the position would be read back in one
/// piece just after it was stored in three, which stalls the processor.
INLINE bool go_on(Thread* thread, const Position& position, uintptr_t address = 0, size_t bytes = 0,
                  bool loads_unset = false) {
    unset::Tracker& tracker = thread != nullptr ? *thread->tracker : host_tracker;
    if (!tracker.is_watching(position.frame) && !loads_unset) return false;
    tracker.follow(position, address, bytes);
    return true;
}

/// Whether a quick run can let the access take place with no more said. A volatile one may be part of an endless wait.
INLINE bool is_plainly_valid(const void* pointer, size_t bytes, Action action, Manner manner) {
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    const Thread* thread = current;
    if (thread != nullptr && thread->owns(address)) return true;

    const Allocation* allocation = memory.near(address);
    if (thread == nullptr) return allocation == nullptr;
    if (allocation == nullptr || manner.is_volatile) return false;
    const Space space = allocation->space;
    const bool is_allowed = space != Space::host && (space != Space::constant || action == Action::read);
    return is_allowed && !allocation->freed && allocation->holds(address, bytes);
}

INLINE void touch(const void* pointer, size_t bytes, Action action, const Position& position, Manner manner = {}) {
    if (is_quick_run && is_plainly_valid(pointer, bytes, action, manner)) return;

    const auto address = reinterpret_cast<uintptr_t>(pointer);
    Thread* thread = current;
    if (thread != nullptr && thread->owns(address)) {
        note_local_access(*thread, address, bytes, action, manner.is_copy || bytes == 16);
    } else if (thread != nullptr) {
        device_access(*thread, address, bytes, action, caller_at(position), manner);
    } else if (Allocation* allocation = memory.near(address)) {
        host_access(*allocation, address, bytes, action, manner);
    } else if (position.stack - address - 1 < ended_frames_bytes) {
        check_local_lives(address, position.stack, action);
    }

    if (is_quick_run) return;
    if (action == Action::write) unset::mark_set(address, bytes);
    go_on(thread, position, address, bytes, action == Action::read && unset::has_unset(address, bytes));
}

void enter_on_host(const Position& position) {
    const uintptr_t end = position.variables_end();
    const size_t bytes = std::min(end - position.stack, prepared_frame_bytes);
    if (!go_on(nullptr, position)) unset::begin_frame(end - bytes, bytes);
}

INLINE void take_step(Thread& thread, const Position& position) {
    if (position.instruction - std::exchange(thread.last_exit, 0) <= epilogue_bytes) return;
    finish_store();
    thread.copying_to = 0;
    const SiteId site = thread.site(caller_at(position));
    thread.events.push_back({0, site, 0, Step::branch, Space::device});
    ++thread.steps;
    if (--thread.steps_left > 0) return;
    thread.waiting_at = site;
    yield();
}

INLINE void take_quick_step(Thread* thread) {
    if (thread == nullptr) return spend_quick_steps(1);
    ++thread->steps;
    if (--thread->steps_left <= 0) yield();
}

}  // namespace

#define HERE WARPWISE_CALLER_POSITION

// clang-format off
#define DEFINE_ACCESSES(bytes) \
    WARPWISE_HOOK void __tsan_read##bytes(void* p) { touch(p, bytes, Action::read, HERE); } \
    WARPWISE_HOOK void __tsan_write##bytes(void* p) { touch(p, bytes, Action::write, HERE); } \
    WARPWISE_HOOK void __tsan_volatile_read##bytes(void* p) { touch(p, bytes, Action::read, HERE, {.is_volatile = true}); } \
    WARPWISE_HOOK void __tsan_volatile_write##bytes(void* p) { touch(p, bytes, Action::write, HERE, {.is_volatile = true}); }
// clang-format on

extern "C" {

DEFINE_ACCESSES(1)
DEFINE_ACCESSES(2)
DEFINE_ACCESSES(4)
DEFINE_ACCESSES(8)
DEFINE_ACCESSES(16)

WARPWISE_HOOK void __tsan_read_range(void* p, size_t bytes) { touch(p, bytes, Action::read, HERE, {.is_copy = true}); }
WARPWISE_HOOK void __tsan_write_range(void* p, size_t bytes) {
    touch(p, bytes, Action::write, HERE, {.is_copy = true});
}

WARPWISE_HOOK void __tsan_vptr_update(void** p, void* table) {
    note_construction(p, table);
    touch(p, sizeof *p, Action::write, HERE);
}

void __tsan_init() {}

WARPWISE_HOOK void __tsan_func_entry(void* call) {
    if (is_quick_run) return;
    const Position position = HERE;
    Thread* thread = current;
    if (thread == nullptr) return enter_on_host(position);

    if (has_host_addresses) check_call(*thread, call, position.instruction);
    for (StructCopy& copy : thread->struct_copies)
        copy.is_touched = true;  // it may be this call's argument, and is no result
    if (sites[thread->call].depth < deepest_call) {
        thread->call = thread->site(call);
    } else {
        ++thread->deeper_calls;
    }
    go_on(thread, position);
}

WARPWISE_HOOK void __tsan_func_exit() {
    if (is_quick_run) return;
    const Position position = HERE;
    Thread* thread = current;
    if (thread != nullptr) {
        thread->last_exit = position.instruction;
        // What lies below this frame belongs to functions that have returned.
        if (!thread->struct_copies.empty()) {
            overwrite_borrowed(*thread, thread->stack, position.stack - thread->stack);
            return_borrowed(*thread, position.stack, position.variables_end());
        }
        if (thread->deeper_calls > 0) {
            --thread->deeper_calls;
        } else {
            thread->call = sites[thread->call].caller;
        }
    }

    // Where values are followed, the result may still be in the frame, which is then cleared as it is left.
    if (!go_on(thread, position)) own_tracker().leave_frame(position.variables_end());
}

WARPWISE_HOOK void __sanitizer_cov_trace_pc() {
    if (is_quick_run) return take_quick_step(current);
    const Position position = HERE;
    Thread* thread = current;
    if (thread != nullptr) {
        take_step(*thread, position);
    } else if (is_dry_run) {
        spend_host_steps(1);
    }
    go_on(thread, position);
}

}  // extern "C"
