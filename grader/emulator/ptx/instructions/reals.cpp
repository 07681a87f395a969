#include "emulator/ptx/instructions/reals.h"

#include <cfenv>
#include <cfloat>

namespace warpwise::emulator::ptx {
namespace {

double power_of_two(int exponent) { return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52); }

int least_exponent(Format format) { return 2 - (1 << (format.exponent_bits - 1)); }

Handler flush_handler() {
    return lanewise([](uint32_t bits) { return (bits & 0x7F800000) == 0 ? bits & 0x80000000 : bits; });
}

}  // namespace

Rounding rounding_of(Decoder& decoder) {
    return static_cast<Rounding>(std::max(decoder.choose({"rn", "rz", "rm", "rp", "rna"}), 0));
}

void round_as(Instruction& instruction, Rounding rounding) {
    constexpr int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD, FE_TONEAREST};
    if (rounding == Rounding::nearest) return;

    // The compiler cannot move arithmetic out of a call through a pointer.
    instruction.closure = [inner = instruction.run, mode = modes[static_cast<int>(rounding)]](
                              Warp& warp, const Instruction& self, Lanes lanes) {
        std::fesetround(mode);
        inner(warp, self, lanes);
        std::fesetround(FE_TONEAREST);
    };
    instruction.run = run_closure;
}

Slot flushed(Decoder& decoder, Slot value, Type type) {
    return type == f32 ? decoder.step(flush_handler(), f32, {value}) : value;
}

void finish_result(Decoder& decoder, Slot result, Type type, bool flushes, bool saturates) {
    if (flushes && type == f32) decoder.emit(flush_handler(), Family::none, {result}, {result}, Use::moves);
    const auto clamp = []<class T>(T) { return lanewise([](T a) { return a > 0 ? (a < 1 ? a : T{1}) : T{0}; }); };
    if (saturates) decoder.emit(for_real(type, clamp), Family::none, {result}, {result}, Use::moves);
}

double value_of(uint32_t bits, Format format) {
    const uint32_t magnitude = bits & (format.sign() - 1);
    const auto field = static_cast<int>(magnitude >> format.fraction_bits);
    const uint32_t significand =
        (magnitude & low_bits(format.fraction_bits)) | (field > 0 ? 1U << format.fraction_bits : 0);

    double value = significand * power_of_two(std::max(field, 1) - 1 + least_exponent(format) - format.fraction_bits);
    if (magnitude >= format.infinity()) value = magnitude == format.infinity() ? INFINITY : NAN;
    return (bits & format.sign()) != 0 ? -value : value;
}

uint32_t rounded_to(Format format, double value, Rounding rounding) {
    if (std::isnan(value)) return format.not_a_number();
    const bool is_negative = std::signbit(value);
    const uint32_t sign = is_negative ? format.sign() : 0;
    if (std::isinf(value)) return sign | format.infinity();

    // Scale it so that the format's last place is 1.
    const int own_exponent = static_cast<int>(std::bit_cast<uint64_t>(std::abs(value)) >> 52) - 1023;
    const int exponent = std::max(own_exponent, least_exponent(format));
    const double scaled = std::abs(value) * power_of_two(format.fraction_bits - exponent);
    const auto whole = static_cast<uint32_t>(scaled);
    const double rest = scaled - whole;

    const bool is_to_nearest = rounding == Rounding::nearest || rounding == Rounding::nearest_away;
    const bool is_outward = rounding == (is_negative ? Rounding::down : Rounding::up);
    const bool tie_goes_up = rounding == Rounding::nearest_away || whole % 2 == 1;
    const bool goes_up = is_to_nearest ? rest > 0.5 || (rest == 0.5 && tie_goes_up) : is_outward && rest > 0;

    // The leading bit of a normal number carries into the exponent's field.
    const uint32_t magnitude =
        ((exponent - least_exponent(format)) << format.fraction_bits) + whole + (goes_up ? 1 : 0);
    return sign | std::min(magnitude, format.infinity() - (is_to_nearest || is_outward ? 0 : 1));
}

double sum_for_rounding(double a, double b) {
    const double sum = a + b;
    const double part_of_b = sum - a;
    const double error = (a - (sum - part_of_b)) + (b - part_of_b);
    if (error == 0 || !std::isfinite(sum) || std::bit_cast<uint64_t>(sum) % 2 == 1) return sum;
    return std::nextafter(sum, error > 0 ? DBL_MAX : -DBL_MAX);
}

}  // namespace warpwise::emulator::ptx
