#pragma once

#include "emulator/ptx/warp.h"

namespace warpwise::emulator::ptx {

/// Follows an unchecked run instruction by instruction, for an estimate of its speed.
class Probe {
public:
    virtual ~Probe() = default;

    /// These lanes have come to the instruction. Its guard has yet to be looked at.
    virtual void before(Warp& warp, const Instruction& instruction, Lanes lanes) = 0;

    /// The running instruction reaches into an allocation, or with none, into local memory.
    virtual void access(Warp& warp, const Allocation* allocation, const Request& request) = 0;

    /// Some lanes leave the running instruction by this edge.
    virtual void follow(Warp& warp, const Edge& edge) = 0;
};

inline Probe* probe = nullptr;

}  // namespace warpwise::emulator::ptx
