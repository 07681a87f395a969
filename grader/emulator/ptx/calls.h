#pragma once

#include "emulator/ptx/warp.h"

/// Frames: of a kernel as a warp starts, and of the functions that it calls.
namespace warpwise::emulator::ptx {

/// Puts these lanes at the start of the kernel.
void start_warp(Warp& warp, Lanes lanes);

/// Where a call's arguments and its result lie, in the caller's local memory.
struct CallSite {
    std::vector<std::pair<uint32_t, uint32_t>> arguments;  ///< offsets and sizes
    uint32_t result = 0;
};

/// Adds a path on which these lanes start in the function.
void call_function(Warp& warp, const Instruction& call, const CallSite& site, Function& function, Lanes lanes);

/// These lanes return from the running frame. It adds a path that goes on after the call.
void leave_function(Warp& warp, Lanes lanes);

/// What the driver provides, such as vprintf, as a handler. For any other name the handler refuses.
std::function<void(Warp&, const Instruction&, Lanes)> system_call(std::string_view name, const CallSite& site);

}  // namespace warpwise::emulator::ptx
