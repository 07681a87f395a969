#pragma once

#include <dlfcn.h>

#include <functional>

#include "emulator/timeline.h"

/// Each host thread knows only of the waits that it has made itself, or has learnt of from another thread: by being
/// started by it, by joining it, or through a lock or an atomic variable.
namespace warpwise::emulator {

/// Before a thread unlocks or writes `object`.
void release_clock(const volatile void* object);

/// After a thread has locked or read `object`.
void acquire_clock(const volatile void* object);

/// Makes the call as a thread of the runtime's would, which knows what `clock` does and may pass that on.
void run_as_thread(const Clock& clock, const std::function<void()>& call);

/// Whether any thread that the program has started is still running.
bool has_running_threads();

/// The C library's own version of a function that the emulator replaces.
template <class Function>
Function* original(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace warpwise::emulator
