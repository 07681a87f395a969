// cuBLAS's geam, and gemm in all its forms.

#include <algorithm>

#include "emulator/libraries/blas.h"

using namespace warpwise::emulator;

namespace {

/// One matrix, or one for each product of a batch.
struct Matrices {
    const void* data;
    cudaDataType type;
    int leading;
    long long stride = 0;
    bool is_list = false;  ///< `data` is an array of pointers, on the device

    DeviceMatrix at(int index, const char* name, int rows, int columns, cublasOperation_t operation) const {
        const void* own = static_cast<const char*>(data) + index * stride * static_cast<long long>(bytes_of(type));
        if (is_list) {
            const void* const* const entry = static_cast<const void* const*>(data) + index;
            touch_argument(name, entry, sizeof *entry, Action::read);
            own = *entry;
        }
        return DeviceMatrix::by_columns(name, own, type, rows, columns, leading, operation);
    }

    bool fits(const char* function, const char* name, int rows, int columns, cublasOperation_t operation) const {
        return has_room(function, DeviceMatrix::by_columns(name, data, type, rows, columns, leading, operation),
                        leading, operation);
    }
};

struct Factors {
    const void* alpha;
    const void* beta;
    cudaDataType type;
};

cudaDataType type_of_factors(cublasComputeType_t compute) {
    if (compute == CUBLAS_COMPUTE_16F || compute == CUBLAS_COMPUTE_16F_PEDANTIC) return CUDA_R_16F;
    if (compute == CUBLAS_COMPUTE_64F || compute == CUBLAS_COMPUTE_64F_PEDANTIC) return CUDA_R_64F;
    return compute == CUBLAS_COMPUTE_32I || compute == CUBLAS_COMPUTE_32I_PEDANTIC ? CUDA_R_32I : CUDA_R_32F;
}

cublasStatus_t gemm(const char* function, WARPWISE_GEMM, Factors factors, Matrices a, Matrices b, Matrices c,
                    int count = 1) {
    if (!a.fits(function, "A", m, k, op_a) || !b.fits(function, "B", k, n, op_b) ||
        !c.fits(function, "C", m, n, CUBLAS_OP_N))
        return CUBLAS_STATUS_INVALID_VALUE;

    const Factor alpha(handle, "alpha", factors.alpha, factors.type);
    const Factor beta(handle, "beta", factors.beta, factors.type);
    return run_blas(function, handle, [=] {
        for (int i = 0; i < count; ++i) {
            multiply_into(c.at(i, "C", m, n, CUBLAS_OP_N), alpha.value(), a.at(i, "A", m, k, op_a).read(),
                          b.at(i, "B", k, n, op_b).read(), beta.value());
        }
    });
}

cublasStatus_t geam(const char* function, cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m,
                    int n, Factors factors, Matrices a, Matrices b, Matrices c) {
    if (!a.fits(function, "A", m, n, op_a) || !b.fits(function, "B", m, n, op_b) ||
        !c.fits(function, "C", m, n, CUBLAS_OP_N))
        return CUBLAS_STATUS_INVALID_VALUE;

    const Factor alpha(handle, "alpha", factors.alpha, factors.type);
    const Factor beta(handle, "beta", factors.beta, factors.type);
    return run_blas(function, handle, [=] {
        std::vector<double> sum(static_cast<size_t>(m) * n);
        const auto add = [&](double factor, const DeviceMatrix& matrix) {
            const std::vector<double> values = factor != 0 ? matrix.read() : std::vector<double>();
            for (size_t i = 0; i < values.size(); ++i) sum[i] += factor * values[i];
        };
        add(alpha.value(), a.at(0, "A", m, n, op_a));
        add(beta.value(), b.at(0, "B", m, n, op_b));
        c.at(0, "C", m, n, CUBLAS_OP_N).write(sum);
    });
}

}  // namespace

void warpwise::emulator::multiply_into(const DeviceMatrix& c, double alpha, const std::vector<double>& a,
                                       const std::vector<double>& b, double beta) {
    if (c.rows == 0 || c.columns == 0) return;
    std::vector<double> result = beta != 0 ? c.read() : std::vector<double>(c.rows * c.columns);
    for (double& value : result) value *= beta != 0 ? beta : 1;

    // So many columns of a at a time stay in the cache.
    constexpr int64_t panel = 16;
    const auto depth = static_cast<int64_t>(a.size()) / c.rows;
    for (int64_t first = 0; first < depth; first += panel) {
        for (int64_t column = 0; column < c.columns; ++column) {
            double* const sums = result.data() + column * c.rows;
            for (int64_t k = first; k < std::min(first + panel, depth); ++k) {
                const double factor = alpha * b[column * depth + k];
                const double* const values = a.data() + k * c.rows;
                for (int64_t row = 0, rows = c.rows; row < rows; ++row) sums[row] += factor * values[row];
            }
        }
    }
    c.write(result);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
// clang-format off
#define SIZES __func__, handle, op_a, op_b, m, n, k

#define DEFINE_PRODUCTS(S, T) \
    cublasStatus_t cublas##S##gemm(WARPWISE_GEMM, const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, \
                                   T* c, int ldc) { \
        return gemm(SIZES, {alpha, beta, type_of<T>}, {a, type_of<T>, lda}, {b, type_of<T>, ldb}, {c, type_of<T>, ldc}); \
    } \
    cublasStatus_t cublas##S##gemmBatched(WARPWISE_GEMM, const T* alpha, const T* const a[], int lda, const T* const b[], \
                                          int ldb, const T* beta, T* const c[], int ldc, int count) { \
        return gemm(SIZES, {alpha, beta, type_of<T>}, {a, type_of<T>, lda, 0, true}, {b, type_of<T>, ldb, 0, true}, \
                    {c, type_of<T>, ldc, 0, true}, count); \
    } \
    cublasStatus_t cublas##S##gemmStridedBatched(WARPWISE_GEMM, const T* alpha, const T* a, int lda, long long stride_a, \
                                                 const T* b, int ldb, long long stride_b, const T* beta, T* c, int ldc, \
                                                 long long stride_c, int count) { \
        return gemm(SIZES, {alpha, beta, type_of<T>}, {a, type_of<T>, lda, stride_a}, {b, type_of<T>, ldb, stride_b}, \
                    {c, type_of<T>, ldc, stride_c}, count); \
    }

#define DEFINE_SUM(S, T) \
    cublasStatus_t cublas##S##geam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, \
                                   const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc) { \
        return geam(__func__, handle, op_a, op_b, m, n, {alpha, beta, type_of<T>}, {a, type_of<T>, lda}, \
                    {b, type_of<T>, ldb}, {c, type_of<T>, ldc}); \
    }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_PRODUCTS(H, __half)
DEFINE_PRODUCTS(S, float)
DEFINE_PRODUCTS(D, double)
DEFINE_SUM(S, float)
DEFINE_SUM(D, double)

cublasStatus_t cublasSgemmEx(WARPWISE_GEMM, const float* alpha, const void* a, cudaDataType type_a, int lda,
                             const void* b, cudaDataType type_b, int ldb, const float* beta, void* c,
                             cudaDataType type_c, int ldc) {
    return gemm(SIZES, {alpha, beta, CUDA_R_32F}, {a, type_a, lda}, {b, type_b, ldb}, {c, type_c, ldc});
}

cublasStatus_t cublasGemmEx(WARPWISE_GEMM, const void* alpha, const void* a, cudaDataType type_a, int lda,
                            const void* b, cudaDataType type_b, int ldb, const void* beta, void* c, cudaDataType type_c,
                            int ldc, cublasComputeType_t compute, cublasGemmAlgo_t /*algorithm*/) {
    return gemm(SIZES, {alpha, beta, type_of_factors(compute)}, {a, type_a, lda}, {b, type_b, ldb}, {c, type_c, ldc});
}

cublasStatus_t cublasGemmBatchedEx(WARPWISE_GEMM, const void* alpha, const void* const a[], cudaDataType type_a,
                                   int lda, const void* const b[], cudaDataType type_b, int ldb, const void* beta,
                                   void* const c[], cudaDataType type_c, int ldc, int count,
                                   cublasComputeType_t compute, cublasGemmAlgo_t /*algorithm*/) {
    return gemm(SIZES, {alpha, beta, type_of_factors(compute)}, {a, type_a, lda, 0, true}, {b, type_b, ldb, 0, true},
                {c, type_c, ldc, 0, true}, count);
}

cublasStatus_t cublasGemmStridedBatchedEx(WARPWISE_GEMM, const void* alpha, const void* a, cudaDataType type_a, int lda,
                                          long long stride_a, const void* b, cudaDataType type_b, int ldb,
                                          long long stride_b, const void* beta, void* c, cudaDataType type_c, int ldc,
                                          long long stride_c, int count, cublasComputeType_t compute,
                                          cublasGemmAlgo_t /*algorithm*/) {
    return gemm(SIZES, {alpha, beta, type_of_factors(compute)}, {a, type_a, lda, stride_a}, {b, type_b, ldb, stride_b},
                {c, type_c, ldc, stride_c}, count);
}
