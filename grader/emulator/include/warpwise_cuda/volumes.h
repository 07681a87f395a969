// Allocations, copies and fills in three dimensions. Types are laid out as the toolkit's are.
#pragma once

#include "warpwise_cuda/api.h"

typedef struct cudaArray* cudaArray_t;

typedef struct cudaPitchedPtr {
    void* ptr;
    size_t pitch, xsize, ysize;
} cudaPitchedPtr;

typedef struct cudaExtent {
    size_t width, height, depth;
} cudaExtent;

typedef struct cudaPos {
    size_t x, y, z;
} cudaPos;

typedef struct cudaMemcpy3DParms {
    cudaArray_t srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
} cudaMemcpy3DParms;

#ifdef __cplusplus
extern "C" {
#endif

cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch, size_t width, size_t height);
cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth);
cudaPos make_cudaPos(size_t x, size_t y, size_t z);

cudaError_t cudaMalloc3D(cudaPitchedPtr* volume, cudaExtent extent);
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy);
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream WARPWISE_OR(nullptr));
cudaError_t cudaMemset3D(cudaPitchedPtr volume, int byte, cudaExtent extent);
cudaError_t cudaMemset3DAsync(cudaPitchedPtr volume, int byte, cudaExtent extent,
                              cudaStream_t stream WARPWISE_OR(nullptr));

#ifdef __cplusplus
}
#endif
