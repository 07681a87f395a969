#pragma once

#include <span>

#include "emulator/execution/thread.h"

namespace warpwise::emulator {

/// Lanes run one after another, but a GPU runs them together. This replays the events that the lanes of a warp have
/// recorded as a warp would run them, and tells the observers of each request.
///
/// Without optimisation, code lies in source order with every loop's test at its foot. So the lanes to advance are
/// those deepest in calls and, among them, at the lowest address: the others wait for them where the paths join.
///
/// It stops where a lane that can still run has no more events, unless `everything` is set.
void replay(std::span<Thread> warp, bool everything);

inline size_t backlog(const Thread& thread) { return thread.events.size() - thread.events_done; }

}  // namespace warpwise::emulator
