#include "warpwise_cuda/maths.h"

#include <bit>
#include <cfenv>
#include <limits>
#include <string_view>

#include "child/unset/functions.h"
#include "emulator/execution/thread.h"
#include "emulator/observer.h"
#include "warpwise_cuda/vectors.h"

namespace {

/// As on a GPU: out-of-range values clamp, and NaN gives zero.
template <class Integer>
Integer saturated(double value) {
    using Range = std::numeric_limits<Integer>;
    if (std::isnan(value)) return 0;
    if (value <= static_cast<double>(Range::min())) return Range::min();
    return value >= static_cast<double>(Range::max()) ? Range::max() : static_cast<Integer>(value);
}

unsigned long long reversed(unsigned long long bits) {
    unsigned long long result = 0;
    for (int i = 0; i < 64; ++i) result |= (bits >> i & 1) << (63 - i);
    return result;
}

unsigned permuted(unsigned long long bytes, unsigned selector) {
    unsigned result = 0;
    for (int i = 0; i < 4; ++i) result |= (bytes >> ((selector >> (4 * i) & 7) * 8) & 0xFF) << (8 * i);
    return result;
}

/// Calling through a volatile pointer stops the compiler from moving the sum out from between the mode changes.
template <class T, class Compute>
T rounded(int mode, const Compute& compute) {
    T (*volatile call)(const Compute&) = [](const Compute& f) { return static_cast<T>(f()); };
    std::fesetround(mode);
    const T result = call(compute);
    std::fesetround(FE_TONEAREST);
    return result;
}

constexpr bool takes_a_root(std::string_view name) {
    return name.find("sqrt") != name.npos || name.find("norm3d") != name.npos || name.find("hypot") != name.npos ||
           name.find("pow") != name.npos;
}

template <bool is_root>
void count_root() {
    using namespace warpwise::emulator;
    if (is_root && current != nullptr) notify(&Observer::square_roots, 1U);
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists
#define ROUNDED(mode, T, value) rounded<T>(mode, [&] { return value; })
#define DEFINE(result, name, parameters, value) \
    result name parameters {                    \
        count_root<takes_a_root(#name)>();      \
        return static_cast<result>(value);      \
    }
WARPWISE_MATHS(DEFINE)
WARPWISE_RENAMED_MATHS(DEFINE)

// The C library's own, which hooks/redirected.txt sends here to be counted.
extern "C" {
DEFINE(float, warpwise_sqrtf, (float x), sqrtf(x))
DEFINE(double, warpwise_sqrt, (double x), sqrt(x))
DEFINE(float, warpwise_powf, (float x, float y), powf(x, y))
DEFINE(double, warpwise_pow, (double x, double y), pow(x, y))
DEFINE(float, warpwise_hypotf, (float x, float y), hypotf(x, y))
}

#define DEFINE_VECTORS(name, T)                                                      \
    WARPWISE_TRANSPARENT name##1 make_##name##1(T x) { return {x}; }                 \
    WARPWISE_TRANSPARENT name##2 make_##name##2(T x, T y) { return {x, y}; }         \
    WARPWISE_TRANSPARENT name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
    WARPWISE_TRANSPARENT name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
WARPWISE_VECTOR_TYPES(DEFINE_VECTORS)
// NOLINTEND(bugprone-macro-parentheses)
