// The part of cuBLAS that the emulator stands in for, for a toolkit that has no cuBLAS of its own.
#pragma once

#include <stddef.h>

#ifdef WARPWISE_BUILDING_EMULATOR
#include "warpwise_cuda/api.h"
struct __half;
enum cudaDataType { CUDA_R_32F = 0, CUDA_R_64F = 1, CUDA_R_16F = 2, CUDA_R_8I = 3, CUDA_R_32I = 10, CUDA_R_16BF = 14 };
#else
#include <cuda_runtime.h>
#include <library_types.h>
#ifdef __cplusplus
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif
#endif

#define CUBLAS_API_H_
#define CUBLAS_V2_H_

// clang-format off
#define WARPWISE_CUBLAS_STATUSES(X) \
    X(SUCCESS, 0) X(NOT_INITIALIZED, 1) X(ALLOC_FAILED, 3) X(INVALID_VALUE, 7) X(ARCH_MISMATCH, 8) X(MAPPING_ERROR, 11) \
    X(EXECUTION_FAILED, 13) X(INTERNAL_ERROR, 14) X(NOT_SUPPORTED, 15) X(LICENSE_ERROR, 16)
#define WARPWISE_CUBLAS_STATUS(name, value) CUBLAS_STATUS_##name = (value),
typedef enum { WARPWISE_CUBLAS_STATUSES(WARPWISE_CUBLAS_STATUS) } cublasStatus_t;

typedef struct cublasContext* cublasHandle_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } cublasGemmAlgo_t;
typedef enum { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH } cublasMath_t;
typedef enum {
    CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_16F_PEDANTIC, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC, CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

// The library's own symbols have a suffix, which programs leave out.
#define WARPWISE_V2(name) __asm__(#name "_v2")

#define WARPWISE_GEMM cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define WARPWISE_DECLARE_BLAS(S, s, T) \
    cublasStatus_t cublas##S##axpy(cublasHandle_t, int, const T*, const T*, int, T*, int) WARPWISE_V2(cublas##S##axpy); \
    cublasStatus_t cublas##S##scal(cublasHandle_t, int, const T*, T*, int) WARPWISE_V2(cublas##S##scal); \
    cublasStatus_t cublas##S##copy(cublasHandle_t, int, const T*, int, T*, int) WARPWISE_V2(cublas##S##copy); \
    cublasStatus_t cublas##S##swap(cublasHandle_t, int, T*, int, T*, int) WARPWISE_V2(cublas##S##swap); \
    cublasStatus_t cublas##S##rot(cublasHandle_t, int, T*, int, T*, int, const T*, const T*) WARPWISE_V2(cublas##S##rot); \
    cublasStatus_t cublas##S##dot(cublasHandle_t, int, const T*, int, const T*, int, T*) WARPWISE_V2(cublas##S##dot); \
    cublasStatus_t cublas##S##nrm2(cublasHandle_t, int, const T*, int, T*) WARPWISE_V2(cublas##S##nrm2); \
    cublasStatus_t cublas##S##asum(cublasHandle_t, int, const T*, int, T*) WARPWISE_V2(cublas##S##asum); \
    cublasStatus_t cublasI##s##amax(cublasHandle_t, int, const T*, int, int*) WARPWISE_V2(cublasI##s##amax); \
    cublasStatus_t cublasI##s##amin(cublasHandle_t, int, const T*, int, int*) WARPWISE_V2(cublasI##s##amin); \
    cublasStatus_t cublas##S##gemv(cublasHandle_t, cublasOperation_t, int, int, const T*, const T*, int, const T*, int, \
                                   const T*, T*, int) WARPWISE_V2(cublas##S##gemv); \
    cublasStatus_t cublas##S##ger(cublasHandle_t, int, int, const T*, const T*, int, const T*, int, T*, int) \
        WARPWISE_V2(cublas##S##ger); \
    cublasStatus_t cublas##S##symv(cublasHandle_t, cublasFillMode_t, int, const T*, const T*, int, const T*, int, \
                                   const T*, T*, int) WARPWISE_V2(cublas##S##symv); \
    cublasStatus_t cublas##S##trmv(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t, int, const T*, \
                                   int, T*, int) WARPWISE_V2(cublas##S##trmv); \
    cublasStatus_t cublas##S##trsv(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t, int, const T*, \
                                   int, T*, int) WARPWISE_V2(cublas##S##trsv); \
    cublasStatus_t cublas##S##geam(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, const T*, const T*, \
                                   int, const T*, const T*, int, T*, int); \
    cublasStatus_t cublas##S##gemm(WARPWISE_GEMM, const T*, const T*, int, const T*, int, const T*, T*, int) \
        WARPWISE_V2(cublas##S##gemm);

#define WARPWISE_DECLARE_BATCHES(S, T) \
    cublasStatus_t cublas##S##gemmBatched(WARPWISE_GEMM, const T*, const T* const[], int, const T* const[], int, \
                                          const T*, T* const[], int, int); \
    cublasStatus_t cublas##S##gemmStridedBatched(WARPWISE_GEMM, const T*, const T*, int, long long, const T*, int, \
                                                 long long, const T*, T*, int, long long, int);
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#ifdef __cplusplus
extern "C" {
WARPWISE_DECLARE_BATCHES(H, __half)
cublasStatus_t cublasHgemm(WARPWISE_GEMM, const __half* alpha, const __half* a, int lda, const __half* b, int ldb,
                           const __half* beta, __half* c, int ldc);
#endif

cublasStatus_t cublasCreate(cublasHandle_t* handle) WARPWISE_V2(cublasCreate);
cublasStatus_t cublasDestroy(cublasHandle_t handle) WARPWISE_V2(cublasDestroy);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version) WARPWISE_V2(cublasGetVersion);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) WARPWISE_V2(cublasSetStream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) WARPWISE_V2(cublasGetStream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) WARPWISE_V2(cublasSetPointerMode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes) WARPWISE_V2(cublasSetWorkspace);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetVector(int n, int element_bytes, const void* x, int incx, void* y, int incy);
cublasStatus_t cublasGetVector(int n, int element_bytes, const void* x, int incx, void* y, int incy);
cublasStatus_t cublasSetMatrix(int rows, int columns, int element_bytes, const void* a, int lda, void* b, int ldb);
cublasStatus_t cublasGetMatrix(int rows, int columns, int element_bytes, const void* a, int lda, void* b, int ldb);

WARPWISE_DECLARE_BLAS(S, s, float)
WARPWISE_DECLARE_BLAS(D, d, double)
WARPWISE_DECLARE_BATCHES(S, float)
WARPWISE_DECLARE_BATCHES(D, double)

cublasStatus_t cublasSgemmEx(WARPWISE_GEMM, const float* alpha, const void* a, cudaDataType type_a, int lda,
                             const void* b, cudaDataType type_b, int ldb, const float* beta, void* c,
                             cudaDataType type_c, int ldc);
cublasStatus_t cublasGemmEx(WARPWISE_GEMM, const void* alpha, const void* a, cudaDataType type_a, int lda,
                            const void* b, cudaDataType type_b, int ldb, const void* beta, void* c, cudaDataType type_c,
                            int ldc, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmBatchedEx(WARPWISE_GEMM, const void* alpha, const void* const a[], cudaDataType type_a,
                                   int lda, const void* const b[], cudaDataType type_b, int ldb, const void* beta,
                                   void* const c[], cudaDataType type_c, int ldc, int count,
                                   cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(WARPWISE_GEMM, const void* alpha, const void* a, cudaDataType type_a, int lda,
                                          long long stride_a, const void* b, cudaDataType type_b, int ldb,
                                          long long stride_b, const void* beta, void* c, cudaDataType type_c, int ldc,
                                          long long stride_c, int count, cublasComputeType_t compute,
                                          cublasGemmAlgo_t algorithm);

#ifdef __cplusplus
}

/// The older form, which names the type of the sums as it does those of the matrices.
inline cublasStatus_t cublasGemmEx(WARPWISE_GEMM, const void* alpha, const void* a, cudaDataType type_a, int lda,
                                   const void* b, cudaDataType type_b, int ldb, const void* beta, void* c,
                                   cudaDataType type_c, int ldc, cudaDataType sums, cublasGemmAlgo_t algorithm) {
    cublasComputeType_t compute = sums == CUDA_R_16F ? CUBLAS_COMPUTE_16F : CUBLAS_COMPUTE_32F;
    if (sums == CUDA_R_64F) compute = CUBLAS_COMPUTE_64F;
    if (sums == CUDA_R_32I) compute = CUBLAS_COMPUTE_32I;
    return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b, type_b, ldb, beta, c, type_c, ldc,
                        compute, algorithm);
}
#endif
