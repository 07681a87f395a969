#pragma once

#include "emulator/ptx/warp.h"

/// Runs the paths of one warp. The path that goes next is the deepest in calls and, of those, the lowest in rank
/// (control_flow.h). A path that polls stands aside for the rest of the turn, so that a lane can wait for another.
namespace warpwise::emulator::ptx {

enum class TurnEnd {
    stuck,  ///< nothing could run
    worked,
    polling,  ///< some lanes are waiting for memory to change
};

/// Runs the warp until it must wait or has had its share.
TurnEnd run_turn(Warp& warp);

/// These lanes begin a basic block, in a checked run.
void count_step(Warp& warp, Frame& frame, uint32_t block, Lanes lanes);

}  // namespace warpwise::emulator::ptx
