// Atomic operations, for exactly the types that CUDA has them for.
#pragma once

// X(name, type, new value), where the new value is made of `old` and `value`.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
// clang-format off
#define WARPWISE_INTEGER_ATOMICS(X, T) \
    X(atomicMin, T, value < old ? value : old) X(atomicMax, T, value > old ? value : old) \
    X(atomicAnd, T, old & value) X(atomicOr, T, old | value) X(atomicXor, T, old ^ value)
#define WARPWISE_ATOMICS(X) \
    WARPWISE_INTEGER_ATOMICS(X, int) WARPWISE_INTEGER_ATOMICS(X, unsigned) \
    WARPWISE_INTEGER_ATOMICS(X, long long) WARPWISE_INTEGER_ATOMICS(X, unsigned long long) \
    X(atomicAdd, int, 0U + old + value) X(atomicAdd, unsigned, old + value) \
    X(atomicAdd, unsigned long long, old + value) X(atomicAdd, float, old + value) X(atomicAdd, double, old + value) \
    X(atomicSub, int, 0U + old - value) X(atomicSub, unsigned, old - value) \
    X(atomicExch, int, value) X(atomicExch, unsigned, value) X(atomicExch, unsigned long long, value) \
    X(atomicExch, float, value) \
    X(atomicInc, unsigned, old >= value ? 0 : old + 1) X(atomicDec, unsigned, old == 0 || old > value ? value : old - 1)
#define WARPWISE_CAS_TYPES(X) X(int) X(unsigned) X(unsigned long long) X(unsigned short)

#define WARPWISE_DECLARE(name, T, result) \
    T name(T* address, T value); T name##_block(T* address, T value); T name##_system(T* address, T value);
WARPWISE_ATOMICS(WARPWISE_DECLARE)
#undef WARPWISE_DECLARE

#define WARPWISE_DECLARE(T) \
    T atomicCAS(T* address, T expected, T value); T atomicCAS_block(T* address, T expected, T value); \
    T atomicCAS_system(T* address, T expected, T value);
WARPWISE_CAS_TYPES(WARPWISE_DECLARE)
#undef WARPWISE_DECLARE

// Loads and stores with cache hints are plain ones here.
template <class T> T __ldg(const T* address) { return *address; }
template <class T> T __ldca(const T* address) { return *address; }
template <class T> T __ldcg(const T* address) { return *address; }
template <class T> T __ldcs(const T* address) { return *address; }
template <class T> T __ldlu(const T* address) { return *address; }
template <class T> T __ldcv(const T* address) { return *address; }
template <class T> void __stwb(T* address, T value) { *address = value; }
template <class T> void __stcg(T* address, T value) { *address = value; }
template <class T> void __stcs(T* address, T value) { *address = value; }
template <class T> void __stwt(T* address, T value) { *address = value; }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
