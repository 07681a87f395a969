// The CUDA runtime as the emulator provides it. As with nvcc, every .cu file gets this header unasked.
#pragma once

#include "warpwise_cuda/api.h"

#ifdef __cplusplus
#include "warpwise_cuda/api_templates.h"
#endif

#ifdef __CUDACC__
// nvcc brings these in, and programs rely on it.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include <new>
#include <utility>

#include "warpwise_cuda/atomics.h"
#include "warpwise_cuda/kernel.h"
#include "warpwise_cuda/maths.h"
#include "warpwise_cuda/warp.h"
#else
#define __host__
#define __device__
#define __global__
#endif
