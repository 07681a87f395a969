// The calls that CUDA 13 has removed. They are kept, so that a program for CUDA 12 still runs.
#pragma once

#include "warpwise_cuda/api.h"
#include "warpwise_cuda/removal.h"

#define WARPWISE_RENAMED(old, now) WARPWISE_REMOVED("`" #old "`", "Write `" #now "` instead.")

#ifdef __cplusplus
extern "C" {
#endif

WARPWISE_RENAMED(cudaThreadSynchronize, cudaDeviceSynchronize) cudaError_t cudaThreadSynchronize(void);
WARPWISE_RENAMED(cudaThreadExit, cudaDeviceReset) cudaError_t cudaThreadExit(void);
WARPWISE_RENAMED(cudaThreadGetLimit, cudaDeviceGetLimit) cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit);
WARPWISE_RENAMED(cudaThreadSetLimit, cudaDeviceSetLimit) cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value);

WARPWISE_RENAMED(cudaThreadGetCacheConfig, cudaDeviceGetCacheConfig)
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* preference);

WARPWISE_RENAMED(cudaThreadSetCacheConfig, cudaDeviceSetCacheConfig)
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference);

WARPWISE_RENAMED(cudaMemPrefetchAsync_v2, cudaMemPrefetchAsync)
cudaError_t cudaMemPrefetchAsync_v2(const void* pointer, size_t bytes, cudaMemLocation location, unsigned flags,
                                    cudaStream_t stream WARPWISE_OR(nullptr));

WARPWISE_RENAMED(cudaMemAdvise_v2, cudaMemAdvise)
cudaError_t cudaMemAdvise_v2(const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location);

#ifdef __cplusplus
}

WARPWISE_REMOVED("the `cudaMemPrefetchAsync` that takes a device's number",
                 "Write `cudaMemPrefetchAsync(pointer, bytes, cudaMemLocation{cudaMemLocationTypeDevice, device}, 0, "
                 "stream)` instead, with `cudaMemLocationTypeHost` for the CPU. To suit CUDA 12 too, keep this form "
                 "under `#if CUDART_VERSION < 13000`.")
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t stream);

WARPWISE_REMOVED("the `cudaMemAdvise` that takes a device's number",
                 "Write `cudaMemLocation{cudaMemLocationTypeDevice, device}` as its last argument instead, with "
                 "`cudaMemLocationTypeHost` for the CPU. To suit CUDA 12 too, keep this form under "
                 "`#if CUDART_VERSION < 13000`.")
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, int device);
#endif

#undef WARPWISE_RENAMED
