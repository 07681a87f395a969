#include "emulator/libraries/library_call.h"

#include "emulator/api/capture.h"
#include "emulator/api/runtime.h"
#include "emulator/checkers/checkers.h"
#include "emulator/diagnostics.h"
#include "emulator/dry_run.h"
#include "emulator/estimator.h"
#include "emulator/ptx/instructions/reals.h"
#include "emulator/words.h"

namespace warpwise::emulator {
namespace {

[[noreturn]] void fail_call(Kind kind, const std::string& what, const std::string& advice, SiteId freed_at = 0) {
    const Operation& call = *timeline.running();
    report({kind, call.site, call.name + " " + what + ".", advice, {{freed_at, "it was freed here"}}});
    throw CallFailed{};
}

const char* place_of(const DeviceMatrix& matrix, int64_t row, int64_t column) {
    const int64_t elements = row * matrix.row_step + column * matrix.column_step;
    return static_cast<const char*>(matrix.data) + elements * static_cast<int64_t>(bytes_of(matrix.type));
}

/// In the longest runs that lie side by side.
void touch_matrix(const DeviceMatrix& matrix, Action action) {
    const bool is_by_rows = matrix.column_step == 1 && matrix.row_step != 1;
    const int64_t run = is_by_rows ? matrix.columns : matrix.row_step == 1 ? matrix.rows : 1;
    for (int64_t column = 0; column < matrix.columns; column += is_by_rows ? run : 1) {
        for (int64_t row = 0; row < matrix.rows; row += is_by_rows ? 1 : run)
            touch_argument(matrix.name, place_of(matrix, row, column), run * bytes_of(matrix.type), action);
    }
}

}  // namespace

bool run_library_call(const char* function, cudaStream_t handle, const std::function<void()>& work) {
    const auto again = [=](cudaStream_t own) {
        return run_library_call(function, own, work) ? cudaSuccess : cudaErrorLaunchFailure;
    };
    return api(function, [&] {
               note_library_work(function, sites.here());
               const int stream = find_stream(handle);
               if (stream < 0) return cudaErrorInvalidResourceHandle;
               if (is_captured(handle)) return capture(handle, cudaGraphNodeTypeKernel, again);
               if (const cudaError_t status = check_uncaptured(stream); status != cudaSuccess) return status;

               const Operation& call = timeline.begin(
                   {.work = Work::library_call, .name = function, .site = sites.here(), .stream = stream});
               const bool is_done = estimator != nullptr ? estimator->carries_out(call) : !is_dry_run;
               try {
                   if (is_done && !kernel_has_failed()) work();
               } catch (const CallFailed&) {
                   fail_later(cudaErrorIllegalAddress);
               }
               timeline.end();
               return cudaSuccess;
           }) == cudaSuccess;
}

void touch_argument(const char* name, const void* pointer, size_t bytes, Action action) {
    if (bytes == 0) return;
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    Allocation* const allocation = memory.near(address);
    if (allocation == nullptr || allocation->space == Space::host || allocation->is_stand_in()) {
        fail_call(
            Kind::device_access_to_host_memory, "is given host memory as `" + std::string(name) + "`",
            "Its arrays must be on the device. Allocate with cudaMalloc, and copy the data over with cudaMemcpy.");
    }
    if (allocation->freed) {
        fail_call(Kind::use_after_free,
                  "is given " + allocation_name(*allocation) + " as `" + name + "`, which has been freed",
                  "Free memory only after the last use of it.", allocation->freed_at);
    }
    if (!allocation->holds(address, bytes)) {
        const uintptr_t outside = allocation->holds(address, 1) ? allocation->base + allocation->bytes : address;
        fail_call(
            Kind::out_of_bounds,
            verb(action) + " " + element_name(*allocation, outside, 1) + ", as part of `" + name + "`",
            "Check the sizes. cuBLAS takes a matrix column by column, so its leading dimension is the distance from "
            "one column to the next.");
    }

    const SiteId site = timeline.running()->site;
    notify(&Observer::access, Access{*allocation, address, bytes, action, false, true, site});
    if (action == Action::write) return unset::mark_set(address, bytes);
    if (!unset::has_unset(address, bytes)) return;

    uintptr_t first = address;
    while (unset::mark_of(first) == 0) ++first;
    report(
        {Kind::uninitialized_read, site,
         timeline.running()->name + " uses " + element_name(*allocation, first, 1) +
             ", which was never given a value, as part of `" + name + "`.",
         "New device memory is not cleared. Fill it first. Unless beta is 0, the result's old value is an input too."});
}

DeviceMatrix DeviceMatrix::vector(const char* name, const void* data, cudaDataType type, int count, int step) {
    DeviceMatrix matrix{name, data, type, std::max(count, 0), 1, step, 0};
    if (step < 0) matrix.data = place_of(matrix, 1 - matrix.rows, 0);
    return matrix;
}

DeviceMatrix DeviceMatrix::by_columns(const char* name, const void* data, cudaDataType type, int rows, int columns,
                                      int leading, cublasOperation_t operation) {
    const bool is_plain = operation == CUBLAS_OP_N;
    return {name, data, type, rows, columns, is_plain ? 1 : leading, is_plain ? leading : 1};
}

std::vector<double> DeviceMatrix::read() const {
    touch_matrix(*this, Action::read);
    std::vector<double> values;
    values.reserve(rows * columns);
    for (int64_t column = 0; column < columns; ++column) {
        for (int64_t row = 0; row < rows; ++row) values.push_back(number_at(place_of(*this, row, column), type));
    }
    return values;
}

std::vector<double> DeviceMatrix::read_triangle(bool is_upper, bool with_diagonal) const {
    std::vector<double> values(rows * columns);
    for (int64_t column = 0; column < columns; ++column) {
        for (int64_t row = 0; row < rows; ++row) {
            if (row == column ? !with_diagonal : (row < column) != is_upper) continue;
            touch_argument(name, place_of(*this, row, column), bytes_of(type), Action::read);
            values[column * rows + row] = number_at(place_of(*this, row, column), type);
        }
    }
    return values;
}

void DeviceMatrix::write(const std::vector<double>& values) const {
    touch_matrix(*this, Action::write);
    for (int64_t column = 0; column < columns; ++column) {
        for (int64_t row = 0; row < rows; ++row)
            put_number(const_cast<char*>(place_of(*this, row, column)), type, values[column * rows + row]);
    }
}

size_t bytes_of(cudaDataType type) {
    switch (type) {
        case CUDA_R_8I: return 1;
        case CUDA_R_16F:
        case CUDA_R_16BF: return 2;
        case CUDA_R_32F:
        case CUDA_R_32I: return 4;
        case CUDA_R_64F: return 8;
    }
    refuse("cuBLAS on complex numbers, or on numbers of this type", sites.here());
}

double number_at(const void* place, cudaDataType type) {
    switch (type) {
        case CUDA_R_8I: return *static_cast<const int8_t*>(place);
        case CUDA_R_16F: return ptx::float_of_half(*static_cast<const uint16_t*>(place));
        case CUDA_R_16BF: return ptx::value_of(*static_cast<const uint16_t*>(place), ptx::bfloat_format);
        case CUDA_R_32F: return *static_cast<const float*>(place);
        case CUDA_R_32I: return *static_cast<const int32_t*>(place);
        default: return *static_cast<const double*>(place);
    }
}

void put_number(void* place, cudaDataType type, double value) {
    switch (type) {
        case CUDA_R_8I: *static_cast<int8_t*>(place) = static_cast<int8_t>(std::clamp(value, -128.0, 127.0)); return;
        case CUDA_R_16F: *static_cast<uint16_t*>(place) = ptx::rounded_to(ptx::half_format, value); return;
        case CUDA_R_16BF: *static_cast<uint16_t*>(place) = ptx::rounded_to(ptx::bfloat_format, value); return;
        case CUDA_R_32F: *static_cast<float*>(place) = static_cast<float>(value); return;
        case CUDA_R_32I: *static_cast<int32_t*>(place) = static_cast<int32_t>(static_cast<int64_t>(value)); return;
        default: *static_cast<double*>(place) = value;
    }
}

}  // namespace warpwise::emulator
