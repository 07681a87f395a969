// nvcc's limits, for g++ to hold a file to. toolchain/cuda_rules.cpp has the words for each.
#pragma once

#include <stddef.h>

namespace warpwise_cuda {

constexpr size_t most_constant_bytes = 64 << 10;
constexpr size_t most_parameter_bytes = 32764;

/// A kernel's closure holds the parameters that it uses, and is padded at its end as they are not.
template <class Closure>
constexpr bool fits_parameters = sizeof(Closure) < most_parameter_bytes + alignof(Closure);

#ifndef WARPWISE_BUILDING_EMULATOR

// A file's __constant__ declarations may lie in any namespaces, so none can name the one before. Each is given a number
// instead, and leaves the total so far as the return type of a friend of that number.

template <size_t Bytes>
struct ConstantTotal {
    static constexpr size_t bytes = Bytes;
};

template <int Number>
struct ConstantDeclaration {
    friend auto total_after(ConstantDeclaration);
};

template <int Number>
constexpr size_t constant_bytes_before() {
    if constexpr (Number == 0) {
        return 0;
    } else if constexpr (requires { total_after(ConstantDeclaration<Number - 1>()); }) {
        return decltype(total_after(ConstantDeclaration<Number - 1>()))::bytes;
    } else {
        return constant_bytes_before<Number - 1>();
    }
}

template <int Number, size_t Bytes>
struct ConstantUse {
    static constexpr size_t before = constant_bytes_before<Number>();
    static constexpr bool fits = before + Bytes <= most_constant_bytes;

    friend auto total_after(ConstantDeclaration<Number>) { return ConstantTotal<before + Bytes>(); }
};

#endif

}  // namespace warpwise_cuda
