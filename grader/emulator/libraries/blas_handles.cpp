// cuBLAS's handles and settings, and its copies.

#include <set>

#include "emulator/api/copies.h"
#include "emulator/api/runtime.h"
#include "emulator/diagnostics.h"
#include "emulator/hooks/access.h"
#include "emulator/libraries/blas.h"

using namespace warpwise::emulator;

namespace {

constexpr int blas_version = 130000;

std::set<cublasHandle_t>& blas_handles = *new std::set<cublasHandle_t>;

cublasStatus_t with_handle(cublasHandle_t handle, const std::function<void()>& action) {
    const std::lock_guard lock(runtime_mutex);
    if (!is_live(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    action();
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t copy_columns(const char* function, int rows, int columns, int element_bytes, const void* from,
                            int from_step, void* to, int to_step, cudaMemcpyKind kind) {
    if (rows < 0 || columns < 0 || element_bytes <= 0 || from_step <= 0 || to_step <= 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    const auto bytes = static_cast<size_t>(element_bytes);

    // Where nothing lies between the columns, they are one row to copy.
    const bool is_dense = from_step == rows && to_step == rows;
    const size_t width = bytes * rows * (is_dense ? columns : 1);
    const cudaError_t status =
        copy_rows(function, {to, is_dense ? width : bytes * to_step}, {from, is_dense ? width : bytes * from_step},
                  width, is_dense ? 1 : columns, kind, {});
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace

namespace warpwise::emulator {

Factor::Factor(cublasHandle_t handle, const char* name, const void* pointer, cudaDataType type) {
    if (!is_live(handle)) return;
    if (handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE) {
        on_device_ = DeviceMatrix::vector(name, pointer, type, 1, 1);
        return;
    }
    library_access(pointer, bytes_of(type), Action::read, nullptr);
    value_ = number_at(pointer, type);
}

bool is_live(cublasHandle_t handle) {
    const std::lock_guard lock(runtime_mutex);
    if (blas_handles.contains(handle)) return true;
    report({Kind::invalid_call, sites.here(),
            "This call uses a cuBLAS handle that was never created, or has been destroyed.",
            "Make it with cublasCreate first, and destroy it only after its last use."});
    return false;
}

bool has_room(const char* function, const DeviceMatrix& matrix, int leading, cublasOperation_t operation) {
    const int64_t stored_rows = operation == CUBLAS_OP_N ? matrix.rows : matrix.columns;
    if (matrix.rows >= 0 && matrix.columns >= 0 && leading >= std::max<int64_t>(stored_rows, 1)) return true;

    const std::lock_guard lock(runtime_mutex);
    report({Kind::invalid_call, sites.here(),
            std::string(function) + " is told that `" + matrix.name + "` has columns of " +
                std::to_string(stored_rows) + " elements, but that its leading dimension is " +
                std::to_string(leading) + ".",
            "cuBLAS takes a matrix column by column, and the leading dimension is the distance from one column to the "
            "next. A matrix that is stored row by row looks transposed to it: ask for B times A, with the sizes "
            "swapped."});
    return false;
}

cublasStatus_t run_blas(const char* function, cublasHandle_t handle, const std::function<void()>& work) {
    if (!is_live(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    return run_library_call(function, handle->stream, work) ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

}  // namespace warpwise::emulator

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
    const std::lock_guard lock(runtime_mutex);
    const bool is_set = set_result(handle, *blas_handles.insert(new cublasContext).first) == cudaSuccess;
    return is_set ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    return with_handle(handle, [&] {
        blas_handles.erase(handle);
        cudaDeviceSynchronize();
    });
}

cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
    return set_result(version, blas_version) == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    return with_handle(handle, [&] { handle->stream = stream; });
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
    return with_handle(handle, [&] { set_result(stream, handle->stream); });
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    return with_handle(handle, [&] { handle->pointer_mode = mode; });
}

// These change how fast cuBLAS is, and how exact. The stand-in always sums in double precision.
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* /*workspace*/, size_t /*bytes*/) {
    return with_handle(handle, [] {});
}
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t /*mode*/) {
    return with_handle(handle, [] {});
}

extern "C" cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
    return with_handle(handle, [&] { set_result(mode, CUBLAS_DEFAULT_MATH); });
}

const char* cublasGetStatusName(cublasStatus_t status) {
#define WARPWISE_STATUS_NAME(name, value) \
    if (status == (value)) return "CUBLAS_STATUS_" #name;
    WARPWISE_CUBLAS_STATUSES(WARPWISE_STATUS_NAME)
    return "an unknown status";
}

const char* cublasGetStatusString(cublasStatus_t status) { return cublasGetStatusName(status); }

cublasStatus_t cublasSetVector(int n, int element_bytes, const void* x, int incx, void* y, int incy) {
    return copy_columns(__func__, 1, n, element_bytes, x, incx, y, incy, cudaMemcpyHostToDevice);
}

cublasStatus_t cublasGetVector(int n, int element_bytes, const void* x, int incx, void* y, int incy) {
    return copy_columns(__func__, 1, n, element_bytes, x, incx, y, incy, cudaMemcpyDeviceToHost);
}

cublasStatus_t cublasSetMatrix(int rows, int columns, int element_bytes, const void* a, int lda, void* b, int ldb) {
    return copy_columns(__func__, rows, columns, element_bytes, a, lda, b, ldb, cudaMemcpyHostToDevice);
}

cublasStatus_t cublasGetMatrix(int rows, int columns, int element_bytes, const void* a, int lda, void* b, int ldb) {
    return copy_columns(__func__, rows, columns, element_bytes, a, lda, b, ldb, cudaMemcpyDeviceToHost);
}
