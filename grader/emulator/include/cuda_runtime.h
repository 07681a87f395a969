// The CUDA runtime as the emulator provides it. As with nvcc, every .cu file gets this header unasked.
#pragma once

// The toolkit's own include guards, by which helper headers tell that they may use the runtime.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __CUDA_DEVICE_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __DRIVER_FUNCTIONS_H__
#define __DEVICE_TYPES_H__
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__
#define __HOST_DEFINES_H__
#define __HOST_CONFIG_H__
#define __LIBRARY_TYPES_H__
#define __TEXTURE_TYPES_H__
#define __SURFACE_TYPES_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "warpwise_cuda/api.h"
#include "warpwise_cuda/graphs.h"
#include "warpwise_cuda/pools.h"

#ifdef __cplusplus
#include "warpwise_cuda/api_templates.h"
#endif

// It marks some of the overloads above.
#include "warpwise_cuda/removed.h"

#ifdef __CUDACC__
#define __COMMON_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __MATH_FUNCTIONS_H__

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
