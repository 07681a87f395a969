#pragma once

/// Each host thread knows only of the waits that it has made itself, or has learnt of from another thread: by being
/// started by it, by joining it, or through a lock or an atomic variable.
namespace warpwise::emulator {

/// Before a thread unlocks or writes `object`.
void release_clock(const volatile void* object);

/// After a thread has locked or read `object`.
void acquire_clock(const volatile void* object);

/// Whether any thread that the program has started is still running.
bool has_running_threads();

}  // namespace warpwise::emulator
