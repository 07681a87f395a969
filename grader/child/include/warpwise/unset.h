// Included ahead of the student's code. The grader adds a call to warpwise_unset after every local variable that
// is declared without a value; a later read that still finds the poison is an uninitialised read.
#pragma once

extern "C" void warpwise_poison(const volatile void* variable, decltype(sizeof 0) bytes) noexcept;

template <class T>
__attribute__((always_inline)) constexpr void warpwise_unset(T& variable) noexcept {
    if constexpr (__is_trivial(T) && !__is_empty(T) && !__is_same(T, const T)) {
        if (!__builtin_is_constant_evaluated()) warpwise_poison(__builtin_addressof(variable), sizeof(T));
    }
}

/// Whatever cannot bind above: a variable-length array, or a function that was declared by accident.
__attribute__((always_inline)) constexpr void warpwise_unset(...) noexcept {}
