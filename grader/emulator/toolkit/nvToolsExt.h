// CUDA 13 has NVTX only under its newer name. With no profiler attached, it does nothing.
#pragma once

#include <nvtx3/nvToolsExt.h>
