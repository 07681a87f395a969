// cuBLAS's levels 1 and 2: vectors, and a matrix with a vector.

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "emulator/api/runtime.h"
#include "emulator/libraries/blas.h"

using namespace warpwise::emulator;

namespace {

using Values = std::vector<double>;

Values combined(double a, Values x, double b, const Values& y) {
    for (size_t i = 0; i < x.size(); ++i) x[i] = a * x[i] + b * y[i];
    return x;
}

double dot_of(const Values& x, const Values& y) { return std::inner_product(x.begin(), x.end(), y.begin(), 0.0); }

Values magnitudes(Values x) {
    for (double& value : x) value = std::abs(value);
    return x;
}

double sum_of_magnitudes(const Values& x) { return dot_of(magnitudes(x), Values(x.size(), 1)); }

/// BLAS counts from 1.
double place_of_extreme(const Values& values, bool is_largest) {
    const Values x = magnitudes(values);
    return x.empty() ? 0
                     : static_cast<double>((is_largest ? std::ranges::max_element(x) : std::ranges::min_element(x)) -
                                           x.begin() + 1);
}

/// A result that goes to the host makes the call wait for it.
cublasStatus_t give_result(const char* function, cublasHandle_t handle, void* result, cudaDataType type,
                           const std::function<double()>& compute) {
    if (!is_live(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE)
        return run_blas(function, handle,
                        [=] { DeviceMatrix::vector("result", result, type, 1, 1).write({compute()}); });

    const auto value = std::make_shared<double>();
    const cublasStatus_t status = run_blas(function, handle, [=] { *value = compute(); });
    if (status != CUBLAS_STATUS_SUCCESS || cudaStreamSynchronize(handle->stream) != cudaSuccess)
        return CUBLAS_STATUS_EXECUTION_FAILED;
    check_result_pointer(result, bytes_of(type));
    put_number(result, type, *value);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t rotate(const char* function, cublasHandle_t handle, const DeviceMatrix& x, const DeviceMatrix& y,
                      const Factor& cosine, const Factor& sine) {
    return run_blas(function, handle, [=] {
        const Values first = x.read();
        const Values second = y.read();
        x.write(combined(cosine.value(), first, sine.value(), second));
        y.write(combined(-sine.value(), first, cosine.value(), second));
    });
}

cublasStatus_t swap_vectors(const char* function, cublasHandle_t handle, const DeviceMatrix& x, const DeviceMatrix& y) {
    return run_blas(function, handle, [=] {
        const Values first = x.read();
        x.write(y.read());
        y.write(first);
    });
}

Values symmetric(const DeviceMatrix& a, cublasFillMode_t side) {
    Values values = a.read_triangle(side == CUBLAS_FILL_MODE_UPPER, true);
    for (int64_t column = 0; column < a.columns; ++column) {
        for (int64_t row = 0; row < column; ++row) {
            double& upper = values[column * a.rows + row];
            double& lower = values[row * a.rows + column];
            upper = lower = upper + lower;
        }
    }
    return values;
}

struct Triangle {
    DeviceMatrix matrix;  ///< after its operation
    bool is_upper;
    bool has_unit_diagonal;

    Values read() const {
        Values values = matrix.read_triangle(is_upper, !has_unit_diagonal);
        for (int64_t i = 0; i < matrix.rows && has_unit_diagonal; ++i) values[i * matrix.rows + i] = 1;
        return values;
    }

    void solve(const DeviceMatrix& x) const {
        const Values a = read();
        Values solution = x.read();
        const int64_t n = matrix.rows;
        for (int64_t step = 0; step < n; ++step) {
            const int64_t column = is_upper ? n - 1 - step : step;
            solution[column] /= a[column * n + column];
            for (int64_t row = is_upper ? 0 : column + 1; row < (is_upper ? column : n); ++row)
                solution[row] -= a[column * n + row] * solution[column];
        }
        x.write(solution);
    }
};

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
// clang-format off
#define VECTOR(x, count) DeviceMatrix::vector(#x, x, type_of<std::remove_cvref_t<decltype(*x)>>, count, inc##x)
#define FACTOR(name) Factor(handle, #name, name, type_of<std::remove_cvref_t<decltype(*name)>>)

#define DEFINE_TRIANGULAR(name, T, work) \
    cublasStatus_t name(cublasHandle_t handle, cublasFillMode_t side, cublasOperation_t op, cublasDiagType_t diagonal, \
                        int n, const T* a, int lda, T* x, int incx) { \
        const Triangle triangle{DeviceMatrix::by_columns("A", a, type_of<T>, n, n, lda, op), \
                                (side == CUBLAS_FILL_MODE_UPPER) == (op == CUBLAS_OP_N), diagonal == CUBLAS_DIAG_UNIT}; \
        if (!has_room(__func__, triangle.matrix, lda)) return CUBLAS_STATUS_INVALID_VALUE; \
        return run_blas(__func__, handle, [triangle, vector = VECTOR(x, n)] { work; }); \
    }

#define DEFINE_VECTOR_CALLS(S, s, T) \
    cublasStatus_t cublas##S##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x, int incx, T* y, int incy) { \
        return run_blas(__func__, handle, [factor = FACTOR(alpha), from = VECTOR(x, n), to = VECTOR(y, n)] { \
            to.write(combined(factor.value(), from.read(), 1, to.read())); }); \
    } \
    cublasStatus_t cublas##S##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx) { \
        return run_blas(__func__, handle, [factor = FACTOR(alpha), to = VECTOR(x, n)] { \
            to.write(combined(factor.value(), to.read(), 0, Values(to.rows))); }); \
    } \
    cublasStatus_t cublas##S##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y, int incy) { \
        return run_blas(__func__, handle, [from = VECTOR(x, n), to = VECTOR(y, n)] { to.write(from.read()); }); \
    } \
    cublasStatus_t cublas##S##swap(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy) { \
        return swap_vectors(__func__, handle, VECTOR(x, n), VECTOR(y, n)); \
    } \
    cublasStatus_t cublas##S##rot(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy, const T* cosine, const T* sine) { \
        return rotate(__func__, handle, VECTOR(x, n), VECTOR(y, n), FACTOR(cosine), FACTOR(sine)); \
    } \
    cublasStatus_t cublas##S##dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y, int incy, T* result) { \
        return give_result(__func__, handle, result, type_of<T>, [=] { return dot_of(VECTOR(x, n).read(), VECTOR(y, n).read()); }); \
    } \
    cublasStatus_t cublas##S##nrm2(cublasHandle_t handle, int n, const T* x, int incx, T* result) { \
        return give_result(__func__, handle, result, type_of<T>, [=] { \
            const Values values = VECTOR(x, n).read(); \
            return std::sqrt(dot_of(values, values)); }); \
    } \
    cublasStatus_t cublas##S##asum(cublasHandle_t handle, int n, const T* x, int incx, T* result) { \
        return give_result(__func__, handle, result, type_of<T>, [=] { return sum_of_magnitudes(VECTOR(x, n).read()); }); \
    } \
    cublasStatus_t cublasI##s##amax(cublasHandle_t handle, int n, const T* x, int incx, int* result) { \
        return give_result(__func__, handle, result, CUDA_R_32I, [=] { return place_of_extreme(VECTOR(x, n).read(), true); }); \
    } \
    cublasStatus_t cublasI##s##amin(cublasHandle_t handle, int n, const T* x, int incx, int* result) { \
        return give_result(__func__, handle, result, CUDA_R_32I, [=] { return place_of_extreme(VECTOR(x, n).read(), false); }); \
    } \
    cublasStatus_t cublas##S##gemv(cublasHandle_t handle, cublasOperation_t op, int m, int n, const T* alpha, const T* a, \
                                   int lda, const T* x, int incx, const T* beta, T* y, int incy) { \
        if (op != CUBLAS_OP_N) std::swap(m, n); \
        const auto matrix = DeviceMatrix::by_columns("A", a, type_of<T>, m, n, lda, op); \
        if (!has_room(__func__, matrix, lda, op)) return CUBLAS_STATUS_INVALID_VALUE; \
        return run_blas(__func__, handle, [=, first = FACTOR(alpha), second = FACTOR(beta)] { \
            multiply_into(VECTOR(y, m), first.value(), matrix.read(), VECTOR(x, n).read(), second.value()); }); \
    } \
    cublasStatus_t cublas##S##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x, int incx, const T* y, \
                                  int incy, T* a, int lda) { \
        const auto matrix = DeviceMatrix::by_columns("A", a, type_of<T>, m, n, lda); \
        if (!has_room(__func__, matrix, lda)) return CUBLAS_STATUS_INVALID_VALUE; \
        return run_blas(__func__, handle, [=, factor = FACTOR(alpha)] { \
            multiply_into(matrix, factor.value(), VECTOR(x, m).read(), VECTOR(y, n).read(), 1); }); \
    } \
    cublasStatus_t cublas##S##symv(cublasHandle_t handle, cublasFillMode_t side, int n, const T* alpha, const T* a, \
                                   int lda, const T* x, int incx, const T* beta, T* y, int incy) { \
        const auto matrix = DeviceMatrix::by_columns("A", a, type_of<T>, n, n, lda); \
        if (!has_room(__func__, matrix, lda)) return CUBLAS_STATUS_INVALID_VALUE; \
        return run_blas(__func__, handle, [=, first = FACTOR(alpha), second = FACTOR(beta)] { \
            multiply_into(VECTOR(y, n), first.value(), symmetric(matrix, side), VECTOR(x, n).read(), second.value()); }); \
    } \
    DEFINE_TRIANGULAR(cublas##S##trmv, T, multiply_into(vector, 1, triangle.read(), vector.read(), 0)) \
    DEFINE_TRIANGULAR(cublas##S##trsv, T, triangle.solve(vector))
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_VECTOR_CALLS(S, s, float)
DEFINE_VECTOR_CALLS(D, d, double)
