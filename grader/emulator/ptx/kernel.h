#pragma once

#include "emulator/execution/kernels.h"
#include "emulator/ptx/program.h"

namespace warpwise::emulator::ptx {

/// Makes this the kernel that the host knows by that address.
void register_kernel(const void* on_host, Function& kernel);

/// The kernel, with a copy of the arguments that these point to. Null, and reported, if the address is no kernel's.
std::unique_ptr<Kernel> kernel_at(const void* on_host, void* const* arguments);

}  // namespace warpwise::emulator::ptx
