#pragma once

#include <functional>
#include <vector>

#include "emulator/observer.h"
#include "emulator/toolkit/cublas_v2.h"

/// cuBLAS and cuRAND come as machine code, so the processor does their work. A call takes its turn in a stream as a kernel
/// would, and what it reads and writes is checked as a kernel's accesses are.
namespace warpwise::emulator {

/// Thrown by a call whose mistake has been reported.
struct CallFailed {};

/// Runs `work` as an operation of the stream, or adds it to a graph. False if it failed.
bool run_library_call(const char* function, cudaStream_t stream, const std::function<void()>& work);

/// For the running call: checks a stretch of device memory that it is about to read or write. `name` is the argument's.
void touch_argument(const char* name, const void* pointer, size_t bytes, Action action);

/// A matrix in device memory, or a vector as one column.
struct DeviceMatrix {
    const char* name;
    const void* data;
    cudaDataType type;
    int64_t rows, columns;
    int64_t row_step, column_step;  ///< in elements

    /// With a negative step it runs backwards, as in BLAS.
    static DeviceMatrix vector(const char* name, const void* data, cudaDataType type, int count, int step);

    /// As it is after `operation`, stored by columns.
    static DeviceMatrix by_columns(const char* name, const void* data, cudaDataType type, int rows, int columns,
                                   int leading, cublasOperation_t operation = CUBLAS_OP_N);

    /// Column after column. Every type's values are exact in a double.
    std::vector<double> read() const;
    void write(const std::vector<double>& values) const;

    /// Only the elements on one side of the diagonal, and perhaps on it. The others are 0.
    std::vector<double> read_triangle(bool is_upper, bool with_diagonal) const;
};

size_t bytes_of(cudaDataType type);
double number_at(const void* place, cudaDataType type);
void put_number(void* place, cudaDataType type, double value);

}  // namespace warpwise::emulator
