// Included after the toolkit's cuda_runtime.h in every .cu file of a checked run, so that diagnostics can name what an
// allocation holds. Each of these is more constrained than the toolkit's own, and so is chosen over it.
#pragma once

#include "../cuda/warpwise_cuda/notes.h"

namespace warpwise_cuda {

template <class T>
concept any_element = true;

}  // namespace warpwise_cuda

template <warpwise_cuda::any_element T>
cudaError_t cudaMalloc(T** pointer, size_t bytes) {
    return warpwise_cuda::typed(cudaMalloc((void**)pointer, bytes), pointer);
}
template <warpwise_cuda::any_element T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
    return warpwise_cuda::typed(cudaMallocManaged((void**)pointer, bytes, flags), pointer);
}
template <warpwise_cuda::any_element T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
    return warpwise_cuda::typed(cudaHostAlloc((void**)pointer, bytes, flags), pointer);
}
