#pragma once

#include <cmath>

#include "emulator/ptx/instructions/handlers.h"

/// What the families that work on real numbers share.
namespace warpwise::emulator::ptx {

/// In the order of .rn, .rz, .rm, .rp and .rna.
enum class Rounding { nearest, toward_zero, down, up, nearest_away };

/// Takes the modifier, if there is one.
Rounding rounding_of(Decoder& decoder);

/// Has an instruction that was just emitted run with the processor in that mode.
void round_as(Instruction& instruction, Rounding rounding);

/// A float that is not a number always has these bits, whatever made it.
template <class T>
T canonical(T value) {
    if constexpr (std::is_same_v<T, float>) return std::isnan(value) ? std::bit_cast<float>(0x7FFFFFFF) : value;
    return value;
}

/// For .ftz: an input with subnormal values made zero. Any type but f32 is left alone.
Slot flushed(Decoder& decoder, Slot value, Type type);

/// Emits what .ftz and .sat do to a result.
void finish_result(Decoder& decoder, Slot result, Type type, bool flushes, bool saturates);

/// A format narrower than a float.
struct Format {
    int exponent_bits, fraction_bits;

    uint32_t sign() const { return 1U << (exponent_bits + fraction_bits); }
    uint32_t infinity() const { return ((1U << exponent_bits) - 1) << fraction_bits; }
    uint32_t not_a_number() const { return sign() - 1; }
    bool is_subnormal(uint32_t bits) const { return (bits & infinity()) == 0; }
};

constexpr Format half_format{5, 10};
constexpr Format bfloat_format{8, 7};
constexpr Format tf32_format{8, 10};

inline Format format_of(Type type) { return type.kind == Type::Kind::bfloat ? bfloat_format : half_format; }

double value_of(uint32_t bits, Format format);
uint32_t rounded_to(Format format, double value, Rounding rounding = Rounding::nearest);

/// a + b, rounded to odd, so that rounding it again gives what rounding the exact sum would.
double sum_for_rounding(double a, double b);

/// The smaller or the larger. Zeros are ordered by sign, and a NaN counts only if both are.
template <class T>
T extreme(T a, T b, bool is_larger) {
    using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
    const Bits tie =
        is_larger ? std::bit_cast<Bits>(a) & std::bit_cast<Bits>(b) : std::bit_cast<Bits>(a) | std::bit_cast<Bits>(b);
    const T chosen = ((is_larger ? a > b : a < b) | std::isnan(b)) ? a : b;
    return canonical(a == b ? std::bit_cast<T>(tie) : chosen);
}

/// Without a branch, for vector code.
inline float float_of_half(uint32_t bits) {
    const uint32_t magnitude = (bits & 0x7FFF) << 13;
    const float subnormal = std::bit_cast<float>(magnitude + (113U << 23)) - 0x1p-14F;
    const uint32_t normal = magnitude + ((bits & 0x7C00) == 0x7C00 ? 224U << 23 : 112U << 23);
    return std::bit_cast<float>(((bits & 0x7C00) == 0 ? std::bit_cast<uint32_t>(subnormal) : normal) | (bits & 0x8000)
                                                                                                           << 16);
}

}  // namespace warpwise::emulator::ptx
