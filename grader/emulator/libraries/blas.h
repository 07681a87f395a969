#pragma once

#include "emulator/libraries/library_call.h"

struct cublasContext {
    cudaStream_t stream = nullptr;
    cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
};

/// What the stand-in's three levels share.
namespace warpwise::emulator {

template <class T>
constexpr cudaDataType type_of = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;
template <>
inline constexpr cudaDataType type_of<__half> = CUDA_R_16F;

/// alpha or beta. One on the host is read at once, and one on the device when the call has its turn.
class Factor {
public:
    Factor(cublasHandle_t handle, const char* name, const void* pointer, cudaDataType type);
    double value() const { return on_device_.data != nullptr ? on_device_.read()[0] : value_; }

private:
    DeviceMatrix on_device_{};
    double value_ = 0;
};

/// Reports a handle that is not live.
bool is_live(cublasHandle_t handle);

/// Reports a matrix whose leading dimension is less than the length of its columns.
bool has_room(const char* function, const DeviceMatrix& matrix, int leading, cublasOperation_t operation = CUBLAS_OP_N);

cublasStatus_t run_blas(const char* function, cublasHandle_t handle, const std::function<void()>& work);

/// c = alpha a b + beta c, where a and b have been read. With a beta of 0, c is not.
void multiply_into(const DeviceMatrix& c, double alpha, const std::vector<double>& a, const std::vector<double>& b,
                   double beta);

}  // namespace warpwise::emulator
