// The mark of what CUDA 13 has removed. The grader (toolchain/cuda_rules.cpp) shows the words that follow the tag.
#pragma once

#ifdef WARPWISE_BUILDING_EMULATOR
#define WARPWISE_REMOVED(what, cure)
#else
#define WARPWISE_REMOVED(what, cure) \
    __attribute__((deprecated("warpwise-removed: CUDA 13 has removed " what ". " cure)))
#endif
