// cuBLAS and CUB. The grader compiles this with nvcc, for `warpwise bench` alone.

#include <cublas_v2.h>

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <memory>

#include "harness/harness.h"
#include "warpwise/cuda.h"
#include "warpwise/peers.h"

namespace warpwise {
namespace {

constexpr float one = 1;
constexpr float zero = 0;

void require_success(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) harness::machine_fault(text("cuBLAS failed: ", cublasGetStatusString(status)));
}

void require_success(cudaError_t status) {
    if (status != cudaSuccess) harness::machine_fault(text("CUB failed: ", cudaGetErrorString(status)));
}

cublasHandle_t blas() {
    static cublasHandle_t handle = nullptr;
    if (handle == nullptr) require_success(cublasCreate(&handle));
    return handle;
}

/// CUB is called once to learn how much room it wants, which is allocated before any timing.
template <class Call>
Contestant cub_contestant(const Call& call) {
    size_t bytes = 0;
    require_success(call(nullptr, bytes));
    const auto room = std::make_shared<DeviceArray<char>>("CUB's working space", bytes);
    return {"CUB", [=]() mutable { require_success(call(room->data(), bytes)); }};
}

}  // namespace

Contestant cublas_saxpy(int n, float a, const float* x, float* y) {
    return {"cuBLAS", [=] { require_success(cublasSaxpy(blas(), n, &a, x, 1, y, 1)); }};
}

// cuBLAS is column-major, so it sees each of these matrices as its transpose.

Contestant cublas_transpose(int rows, int cols, const float* in, float* out) {
    return {"cuBLAS", [=] {
                require_success(cublasSgeam(blas(), CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one, in, cols, &zero, out,
                                            rows, out, rows));
            }};
}

Contestant cublas_matmul(int m, int n, int k, const float* a, const float* b, float* c) {
    return {"cuBLAS", [=] {
                require_success(cublasSgemm(blas(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n));
            }};
}

Contestant cub_sum(int n, const float* in, float* out) {
    return cub_contestant([=](void* room, size_t& bytes) { return cub::DeviceReduce::Sum(room, bytes, in, out, n); });
}

Contestant cub_histogram(int n, const unsigned char* in, unsigned* counts) {
    return cub_contestant([=](void* room, size_t& bytes) {
        return cub::DeviceHistogram::HistogramEven(room, bytes, in, counts, 257, 0, 256, n);
    });
}

Contestant cub_prefix_sum(int n, const int* in, int* out) {
    return cub_contestant(
        [=](void* room, size_t& bytes) { return cub::DeviceScan::InclusiveSum(room, bytes, in, out, n); });
}

}  // namespace warpwise
