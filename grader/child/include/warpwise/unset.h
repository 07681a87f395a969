// Included ahead of the student's code. The grader adds a call to warpwise_unset after every local variable that is
// declared without a value, and to warpwise_constructed after every object that is given arguments.
#pragma once

extern "C" void warpwise_poison(const volatile void* variable, decltype(sizeof 0) bytes) noexcept;
extern "C" void warpwise_find_unset_members(const volatile void* object, decltype(sizeof 0) bytes) noexcept;

// For the emulator alone: see toolchain/translate/library_hooks.cpp.
extern "C" void warpwise_text_ends(void* text, decltype(sizeof 0) bytes) noexcept;
extern "C" bool warpwise_skips(decltype(sizeof 0) bytes) noexcept;

template <class T>
__attribute__((always_inline)) constexpr void warpwise_constructed(T& object) noexcept {
    if constexpr (__is_class(T)) {
        if (!__builtin_is_constant_evaluated()) warpwise_find_unset_members(__builtin_addressof(object), sizeof(T));
    }
}

template <class T>
__attribute__((always_inline)) constexpr void warpwise_unset(T& variable) noexcept {
    if constexpr (__is_trivial(T) && !__is_empty(T) && !__is_same(T, const T)) {
        if (!__builtin_is_constant_evaluated()) warpwise_poison(__builtin_addressof(variable), sizeof(T));
    } else if constexpr (__is_class(T)) {
        if (!__builtin_is_constant_evaluated()) warpwise_find_unset_members(__builtin_addressof(variable), sizeof(T));
    }
}

/// Whatever cannot bind above: a variable-length array, or a function that was declared by accident.
__attribute__((always_inline)) constexpr void warpwise_unset(...) noexcept {}
