// float4 and its relatives, with CUDA's alignments, and dim3.
#pragma once

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline

// clang-format off
#define WARPWISE_VECTOR_TYPES(X) \
    X(char, signed char) X(uchar, unsigned char) X(short, short) X(ushort, unsigned short) X(int, int) \
    X(uint, unsigned) X(long, long) X(ulong, unsigned long) X(longlong, long long) X(ulonglong, unsigned long long) \
    X(float, float) X(double, double)
// clang-format on

// The make_ functions are built into the emulator, where they cost nothing to compile and are not traced.
#define WARPWISE_DECLARE_VECTORS(name, T)                                  \
    typedef struct name##1 {                                               \
        T x;                                                               \
    }                                                                      \
    name##1;                                                               \
    typedef struct __align__(2 * sizeof(T)) name##2 {                      \
        T x, y;                                                            \
    }                                                                      \
    name##2;                                                               \
    typedef struct name##3 {                                               \
        T x, y, z;                                                         \
    }                                                                      \
    name##3;                                                               \
    typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { \
        T x, y, z, w;                                                      \
    }                                                                      \
    name##4;                                                               \
    name##1 make_##name##1(T x);                                           \
    name##2 make_##name##2(T x, T y);                                      \
    name##3 make_##name##3(T x, T y, T z);                                 \
    name##4 make_##name##4(T x, T y, T z, T w);

WARPWISE_VECTOR_TYPES(WARPWISE_DECLARE_VECTORS)
#undef WARPWISE_DECLARE_VECTORS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;
