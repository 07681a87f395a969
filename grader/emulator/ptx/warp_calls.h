#pragma once

#include "emulator/ptx/warp.h"

/// Brings together the lanes of a shuffle, a vote and the like. The last input of such an instruction is its mask, and
/// the first is what each lane brings. Its handler runs once they are all there, and finds that in `warp.exchange`.
namespace warpwise::emulator::ptx {

/// Makes the call if these lanes are all that it needs. False if they must wait.
bool call_at_once(Warp& warp, const Instruction& instruction, Lanes lanes);

/// Makes every call that waiting paths can now make together, though they may be at different instructions.
void complete_warp_calls(Warp& warp);

}  // namespace warpwise::emulator::ptx
