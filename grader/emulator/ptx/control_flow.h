#pragma once

#include "emulator/ptx/instruction.h"

namespace warpwise::emulator::ptx {

/// Lanes that have parted should meet again as soon as they can, as on a GPU. The order of the text is no guide, since
/// the optimiser moves code about. So the basic blocks are ranked in an order in which each comes after all that lead
/// to it, and a loop's blocks stand together. Lanes that go round a loop again rank as its end. Running the lanes of
/// the lowest rank first then leaves the others waiting where the paths join.
///
/// This fills in every edge.
void rank_edges(Code& code);

}  // namespace warpwise::emulator::ptx
