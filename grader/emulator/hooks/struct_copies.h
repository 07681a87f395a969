#pragma once

#include "emulator/execution/thread.h"

/// `Body other = bodies[j];` copies every member, but a compiler loads only those that are then used. Reading a
/// position that way is no race with a thread that writes the velocity. So a struct that is copied from global memory
/// to a local is remembered, and each word counts as read when, and only if, its copy is.
namespace warpwise::emulator {

/// A struct is about to be read from global memory. True if it is going to a local, and has been remembered.
bool borrow(Thread& thread, Allocation& allocation, uintptr_t address, size_t bytes, SiteId site);

void read_borrowed(Thread& thread, uintptr_t address, size_t bytes, bool is_struct);
void overwrite_borrowed(Thread& thread, uintptr_t address, size_t bytes);

/// A function ends. A small struct that it copied and never touched is leaving in registers, where no hook can follow
/// it, so all of it counts as read.
void return_borrowed(Thread& thread, uintptr_t frame_start, uintptr_t frame_end);

/// An access to the thread's own stack. Of the two hooks for a struct copy, the write's comes first.
inline void note_local_access(Thread& thread, uintptr_t address, size_t bytes, Action action, bool is_struct) {
    if (action == Action::read) {
        if (!thread.struct_copies.empty()) read_borrowed(thread, address, bytes, is_struct);
        thread.copying_to = 0;
    } else {
        if (!thread.struct_copies.empty()) overwrite_borrowed(thread, address, bytes);
        thread.copying_to = is_struct ? address : 0;
    }
}

}  // namespace warpwise::emulator
