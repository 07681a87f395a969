// What the grader adds to the host half of a .cu file, for the PTX engine (toolchain/ptx_unit.cpp).
#pragma once

namespace warpwise_cuda {

/// What ptxas says of a function.
struct PtxResources {
    const char* name;  ///< null ends the list
    unsigned registers, stack_bytes, spill_bytes, shared_bytes;
};

/// A line of the author's that has PTX, and a host address to which the debug information gives that line.
struct PtxLine {
    unsigned file, line;  ///< as in `.loc`; file 0 ends the list
    unsigned address;
};

/// Returns the handle under which nvcc's own code then registers kernels and variables.
void** load_ptx(const char* text, const PtxResources* resources, const PtxLine* lines);

/// The body of each function of NVIDIA's that the program names and the emulator lacks.
[[noreturn]] void refuse_call(const char* what);

}  // namespace warpwise_cuda
