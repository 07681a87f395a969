#pragma once

#include <optional>

#include "warpwise_cuda/api.h"

/// What every copy and fill comes down to. `function` is its name in a diagnostic, and the asynchronous forms have a
/// stream.
namespace warpwise::emulator {

struct Rows {
    const void* first;
    size_t pitch;
};

/// The low bytes of a value, over and over.
struct Pattern {
    int value;
    unsigned bytes = 1;
};

cudaError_t copy_rows(const char* function, Rows to, Rows from, size_t width, size_t rows, cudaMemcpyKind kind,
                      std::optional<cudaStream_t> stream);

cudaError_t fill_rows(const char* function, Rows to, Pattern pattern, size_t width, size_t rows,
                      std::optional<cudaStream_t> stream);

}  // namespace warpwise::emulator
