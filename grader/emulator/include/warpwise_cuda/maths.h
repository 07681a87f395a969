// Device mathematics beyond the C library's. The fast intrinsics are exact here, where a GPU's are approximate.
#pragma once

#include <math.h>
#include <stdlib.h>

// X(result, name, (parameters), value)
// clang-format off
#define WARPWISE_MIN_MAX(X, R, A, B) \
    X(R, min, (A a, B b), (R)a < (R)b ? (R)a : (R)b) X(R, max, (A a, B b), (R)a > (R)b ? (R)a : (R)b)
#define WARPWISE_INTEGER_MIN_MAX(X, S, U) \
    WARPWISE_MIN_MAX(X, S, S, S) WARPWISE_MIN_MAX(X, U, U, U) WARPWISE_MIN_MAX(X, U, S, U) WARPWISE_MIN_MAX(X, U, U, S)
#define WARPWISE_REAL_MIN_MAX(X, R, A, B) X(R, min, (A a, B b), fmin(a, b)) X(R, max, (A a, B b), fmax(a, b))
#define WARPWISE_TO_INTEGER(X, R, name, T) \
    X(R, name##_rn, (T x), saturated<R>(nearbyint(x))) X(R, name##_rz, (T x), saturated<R>(trunc(x))) \
    X(R, name##_ru, (T x), saturated<R>(ceil(x))) X(R, name##_rd, (T x), saturated<R>(floor(x)))
#define WARPWISE_ROUNDED(X, R, name, parameters, value) \
    X(R, name##_rn, parameters, value) X(R, name##_rz, parameters, ROUNDED(FE_TOWARDZERO, R, value)) \
    X(R, name##_ru, parameters, ROUNDED(FE_UPWARD, R, value)) X(R, name##_rd, parameters, ROUNDED(FE_DOWNWARD, R, value))
#define WARPWISE_ARITHMETIC(X, T, prefix) \
    WARPWISE_ROUNDED(X, T, prefix##add, (T a, T b), a + b) WARPWISE_ROUNDED(X, T, prefix##sub, (T a, T b), a - b) \
    WARPWISE_ROUNDED(X, T, prefix##mul, (T a, T b), a * b) WARPWISE_ROUNDED(X, T, prefix##div, (T a, T b), a / b) \
    WARPWISE_ROUNDED(X, T, prefix##rcp, (T x), 1 / x) WARPWISE_ROUNDED(X, T, prefix##sqrt, (T x), sqrt(x))

#define WARPWISE_MATHS(X) \
    WARPWISE_INTEGER_MIN_MAX(X, int, unsigned) WARPWISE_INTEGER_MIN_MAX(X, long, unsigned long) \
    WARPWISE_INTEGER_MIN_MAX(X, long long, unsigned long long) \
    WARPWISE_REAL_MIN_MAX(X, float, float, float) WARPWISE_REAL_MIN_MAX(X, double, double, double) \
    WARPWISE_REAL_MIN_MAX(X, double, float, double) WARPWISE_REAL_MIN_MAX(X, double, double, float) \
    X(unsigned, umin, (unsigned a, unsigned b), min(a, b)) X(unsigned, umax, (unsigned a, unsigned b), max(a, b)) \
    X(long long, llmin, (long long a, long long b), min(a, b)) X(long long, llmax, (long long a, long long b), max(a, b)) \
    WARPWISE_ARITHMETIC(X, float, __f) WARPWISE_ARITHMETIC(X, double, __d) \
    WARPWISE_ROUNDED(X, float, __fmaf, (float a, float b, float c), fma(a, b, c)) \
    WARPWISE_ROUNDED(X, double, __fma, (double a, double b, double c), fma(a, b, c)) \
    WARPWISE_ROUNDED(X, float, __int2float, (int x), float(x)) WARPWISE_ROUNDED(X, float, __uint2float, (unsigned x), float(x)) \
    WARPWISE_ROUNDED(X, float, __ll2float, (long long x), float(x)) WARPWISE_ROUNDED(X, float, __double2float, (double x), float(x)) \
    X(double, __int2double_rn, (int x), x) X(double, __uint2double_rn, (unsigned x), x) \
    WARPWISE_TO_INTEGER(X, int, __float2int, float) WARPWISE_TO_INTEGER(X, unsigned, __float2uint, float) \
    WARPWISE_TO_INTEGER(X, long long, __float2ll, float) WARPWISE_TO_INTEGER(X, int, __double2int, double) \
    WARPWISE_TO_INTEGER(X, long long, __double2ll, double) \
    X(float, __frsqrt_rn, (float x), 1 / sqrt(double(x))) X(float, rcbrtf, (float x), 1 / cbrt(double(x))) \
    X(double, rcbrt, (double x), 1 / cbrt(x)) X(float, rhypotf, (float x, float y), 1 / hypotf(x, y)) \
    X(float, norm3df, (float x, float y, float z), std::hypot(x, y, z)) \
    X(double, norm3d, (double x, double y, double z), std::hypot(x, y, z)) \
    X(float, rnorm3df, (float x, float y, float z), 1 / std::hypot(x, y, z)) \
    X(float, normcdff, (float x), erfc(-x * M_SQRT1_2) / 2) X(double, normcdf, (double x), erfc(-x * M_SQRT1_2) / 2) \
    X(float, fdividef, (float a, float b), a / b) X(float, __fdividef, (float a, float b), a / b) \
    X(float, __saturatef, (float x), fmin(fmax(x, 0), 1)) \
    X(int, __float_as_int, (float x), std::bit_cast<int>(x)) X(unsigned, __float_as_uint, (float x), std::bit_cast<unsigned>(x)) \
    X(float, __int_as_float, (int x), std::bit_cast<float>(x)) X(float, __uint_as_float, (unsigned x), std::bit_cast<float>(x)) \
    X(long long, __double_as_longlong, (double x), std::bit_cast<long long>(x)) \
    X(double, __longlong_as_double, (long long x), std::bit_cast<double>(x)) \
    X(int, __double2hiint, (double x), __double_as_longlong(x) >> 32) X(int, __double2loint, (double x), __double_as_longlong(x)) \
    X(double, __hiloint2double, (int high, int low), __longlong_as_double((long long)high << 32 | unsigned(low))) \
    X(int, __popc, (unsigned x), std::popcount(x)) X(int, __popcll, (unsigned long long x), std::popcount(x)) \
    X(int, __clz, (int x), std::countl_zero(unsigned(x))) X(int, __clzll, (long long x), std::countl_zero((unsigned long long)x)) \
    X(int, __ffs, (int x), __builtin_ffs(x)) X(int, __ffsll, (long long x), __builtin_ffsll(x)) \
    X(unsigned, __brev, (unsigned x), reversed(x) >> 32) X(unsigned long long, __brevll, (unsigned long long x), reversed(x)) \
    X(int, __mul24, (int a, int b), (long long)(a << 8 >> 8) * (b << 8 >> 8)) \
    X(unsigned, __umul24, (unsigned a, unsigned b), (a & 0xFFFFFF) * (b & 0xFFFFFF)) \
    X(int, __mulhi, (int a, int b), (long long)a * b >> 32) X(unsigned, __umulhi, (unsigned a, unsigned b), 1ULL * a * b >> 32) \
    X(unsigned long long, __umul64hi, (unsigned long long a, unsigned long long b), __uint128_t(a) * b >> 64) \
    X(unsigned, __sad, (int a, int b, unsigned c), llabs(0LL + a - b) + c) \
    X(unsigned, __usad, (unsigned a, unsigned b, unsigned c), llabs(0LL + a - b) + c) \
    X(int, __hadd, (int a, int b), (0LL + a + b) >> 1) \
    X(unsigned, __byte_perm, (unsigned a, unsigned b, unsigned selector), permuted(1ULL * b << 32 | a, selector)) \
    X(unsigned, __funnelshift_l, (unsigned low, unsigned high, unsigned by), (1ULL * high << 32 | low) << (by & 31) >> 32) \
    X(unsigned, __funnelshift_r, (unsigned low, unsigned high, unsigned by), (1ULL * high << 32 | low) >> (by & 31))

// The C library declares these names too, in one version or another, so they are macros for names of our own.
#define WARPWISE_RENAMED_MATHS(X) \
    X(float, warpwise_rsqrtf, (float x), 1 / sqrt(double(x))) X(double, warpwise_rsqrt, (double x), 1 / sqrt(x)) \
    X(float, warpwise_rsqrt, (float x), 1 / sqrt(double(x))) X(double, warpwise_rsqrt, (int x), 1 / sqrt(x)) \
    X(float, warpwise_sinpif, (float x), sin(M_PI * x)) X(double, warpwise_sinpi, (double x), sin(M_PI * x)) \
    X(float, warpwise_cospif, (float x), cos(M_PI * x)) X(double, warpwise_cospi, (double x), cos(M_PI * x))
// clang-format on

#define WARPWISE_DECLARE(result, name, parameters, value) result name parameters;
WARPWISE_MATHS(WARPWISE_DECLARE)
WARPWISE_RENAMED_MATHS(WARPWISE_DECLARE)
#undef WARPWISE_DECLARE

#define rsqrtf(x) warpwise_rsqrtf(x)
#define rsqrt(x) warpwise_rsqrt(x)
#define sinpif(x) warpwise_sinpif(x)
#define sinpi(x) warpwise_sinpi(x)
#define cospif(x) warpwise_cospif(x)
#define cospi(x) warpwise_cospi(x)
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
