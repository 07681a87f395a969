#pragma once

#include "child/unset/tracker.h"
#include "emulator/execution/thread.h"

/// Puts the use of an unset value (child/unset/tracker.h) into words, and follows such values from array to array.
namespace warpwise::emulator {

extern constinit thread_local unset::Tracker host_tracker;

inline unset::Tracker& own_tracker() { return current != nullptr ? *current->tracker : host_tracker; }

/// For a copy that a library or the runtime is about to make.
void copy_unset(const void* to, const void* from, size_t bytes);

/// The running code uses these bytes, in a way that no hook sees. Reports it if any is unset.
void check_value_is_set(uintptr_t address, size_t bytes, const void* caller);

/// The load that brought an unset value from memory.
struct UnsetRead {
    uintptr_t address;
    SiteId site;
    uint16_t bytes;
    unset::Mark mark;
};

/// The running code uses such a value at `site`.
void report_unset_use(SiteId site, const UnsetRead& origin);

/// A thread is about to store such a value, whole.
void note_unset_move(uintptr_t to, size_t bytes, const UnsetRead& origin);

/// A check has failed. If what it downloaded holds an unset value that a kernel had copied there, that is the cause.
void report_unset_download();
void forget_downloads();

/// Where a shuffle last read from a lane that took no part, or 0.
extern SiteId last_undefined_shuffle;

}  // namespace warpwise::emulator
