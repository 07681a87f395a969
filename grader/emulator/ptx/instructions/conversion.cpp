// cvt, between any two types. Most conversions are a few simple steps by way of a float or a double.

#include <cmath>
#include <limits>

#include "emulator/ptx/instructions/reals.h"

namespace warpwise::emulator::ptx {
namespace {

/// A narrow integer as 32 bits.
Handler extend_handler(Type type) {
    if (type.bits == 8)
        return type.is_signed() ? lanewise([](int8_t a) { return int32_t{a}; })
                                : lanewise([](uint8_t a) { return uint32_t{a}; });
    if (type.bits == 16)
        return type.is_signed() ? lanewise([](int16_t a) { return int32_t{a}; })
                                : lanewise([](uint16_t a) { return uint32_t{a}; });
    return copy_handler(type);
}

/// A whole number as the integer type, or the nearest that it holds.
template <class To, class From>
To clamped(From whole) {
    using Limits = std::numeric_limits<To>;
    constexpr auto half_of_beyond = Limits::max() / 2 + 1;
    constexpr From beyond = 2 * static_cast<From>(half_of_beyond);
    constexpr auto for_nan =
        static_cast<To>(sizeof(From) == 8 || sizeof(To) == 8 ? uint64_t{1} << (8 * sizeof(To) - 1) : 0);

    const bool fits = (whole >= static_cast<From>(Limits::min())) & (whole < beyond);
    const auto inside = static_cast<To>(fits ? whole : 0);
    return fits ? inside : std::isnan(whole) ? for_nan : whole > 0 ? Limits::max() : Limits::min();
}

uint32_t half_of_float(float value) {
    const uint32_t bits = std::bit_cast<uint32_t>(value) & 0x7FFFFFFF;

    // Adding a half leaves a subnormal's bits at the bottom of a float, and so lets the processor round.
    const uint32_t subnormal =
        std::bit_cast<uint32_t>(std::bit_cast<float>(bits) + 0.5F) - std::bit_cast<uint32_t>(0.5F);
    const uint32_t normal = std::min((bits - (112U << 23) + 0xFFF + (bits >> 13 & 1)) >> 13, half_format.infinity());
    const uint32_t sign = std::bit_cast<uint32_t>(value) >> 16 & half_format.sign();
    return value != value ? half_format.not_a_number() : sign | (bits < 113U << 23 ? subnormal : normal);
}

class Conversion {
public:
    explicit Conversion(Decoder& decoder)
        : decoder_(decoder),
          to_whole_(decoder.choose({"rni", "rzi", "rmi", "rpi"})),
          rounding_(rounding_of(decoder)),
          flushes_(decoder.has("ftz")),
          saturates_(decoder.has("sat")),
          to_(decoder.type()),
          from_(decoder.type()) {}

    void emit() {
        if (from_.is_pair || from_.kind == Type::Kind::tf32 || from_.bits < 8 || to_.bits < 8) decoder_.fail();
        Slot value = decoder_.input(1, from_);
        if (from_.is_integer()) return to_.is_integer() ? between_integers(value) : from_integer(value);

        if (from_.is_half()) {
            const Handler of_half = lanewise([](uint32_t a) { return canonical(float_of_half(a)); });
            const Handler of_bfloat = lanewise([](uint32_t a) { return a << 16; });
            value = decoder_.step(from_ == f16 ? of_half : of_bfloat, f32, {value});
            from_ = f32;
        } else if (flushes_) {
            value = flushed(decoder_, value, from_);
        }
        if (to_whole_ >= 0) value = decoder_.step(whole_number_handler(), from_, {value}, Use::computes);
        to_.is_integer() ? to_integer(value) : between_reals(value);
    }

private:
    Instruction& finish(Handler handler, std::vector<Slot> inputs, Use use = Use::computes) {
        result_ = decoder_.output(0, to_);
        return decoder_.emit(handler, Family::conversion, {result_}, std::move(inputs), use);
    }

    void between_integers(Slot value) {
        if (saturates_) {
            finish(run_scalar, {value}).scalar = [from = from_, to = to_](uint64_t a, uint64_t, uint64_t, uint64_t) {
                return saturated(integer_of(a, from), to);
            };
            return;
        }

        if (from_.bits < 32) value = decoder_.step(extend_handler(from_), b32, {value});
        if (from_.bits > 32 && to_.bits < 32) value = decoder_.step(narrow_handler(), b32, {value});
        Handler last = extend_handler(to_);
        if (value.is_wide() != (to_.bits > 32))
            last = value.is_wide() ? narrow_handler() : widen_handler(from_.is_signed());
        finish(last, {value}, Use::moves);
    }

    void from_integer(Slot value) {
        if (from_.bits < 32) value = decoder_.step(extend_handler(from_), b32, {value});
        const Type real = to_.is_half() ? f64 : to_;
        const Handler handler = for_real(real, [&]<class Real>(Real) {
            // Rounding down makes the vector code for an unsigned zero give it a sign.
            const auto of_unsigned = []<class T>(T) {
                return lanewise([](T a) { return std::abs(static_cast<Real>(a)); });
            };
            const auto of_signed = []<class T>(T) { return lanewise([](T a) { return static_cast<Real>(a); }); };
            if (from_.bits > 32) return from_.is_signed() ? of_signed(int64_t{}) : of_unsigned(uint64_t{});
            return from_.is_signed() ? of_signed(int32_t{}) : of_unsigned(uint32_t{});
        });

        from_ = real;
        if (to_.is_half()) return between_reals(decoder_.step(handler, real, {value}, Use::computes));
        round_as(finish(handler, {value}), rounding_);
        finish_result(decoder_, result_, to_, false, saturates_);
    }

    Handler whole_number_handler() const {
        return for_real(from_, [&]<class T>(T) {
            const Handler handlers[] = {lanewise([](T a) { return canonical(std::nearbyint(a)); }),
                                        lanewise([](T a) { return canonical(std::trunc(a)); }),
                                        lanewise([](T a) { return canonical(std::floor(a)); }),
                                        lanewise([](T a) { return canonical(std::ceil(a)); })};
            return handlers[to_whole_];
        });
    }

    void to_integer(Slot value) {
        const Handler handler = for_real(from_, [&]<class Real>(Real) {
            const auto make = []<class T>(T) { return lanewise([](Real a) { return clamped<T>(a); }); };
            if (to_.bits == 8) return to_.is_signed() ? make(int8_t{}) : make(uint8_t{});
            return for_integer(decoder_, to_, make);
        });
        finish(handler, {value});
    }

    void between_reals(Slot value) {
        if (to_ != f32 && to_ != f64) return to_narrow_format(value);

        const Handler handler = for_real(to_, [&]<class To>(To) {
            return for_real(from_,
                            []<class From>(From) { return lanewise([](From a) { return static_cast<To>(a); }); });
        });
        round_as(finish(handler, {value}), rounding_);
        finish_result(decoder_, result_, to_, flushes_, saturates_);
    }

    void to_narrow_format(Slot value) {
        const bool is_rectified = decoder_.has("relu");
        const bool stays_finite = decoder_.has("satfinite");
        if (to_ == f16 && from_ == f32 && rounding_ == Rounding::nearest && !is_rectified && !stays_finite &&
            !saturates_) {
            finish(lanewise([](float a) { return half_of_float(a); }), {value});
            return;
        }

        const bool is_tf32 = to_.kind == Type::Kind::tf32;
        const auto one = [=, format = is_tf32 ? tf32_format : format_of(to_), from = from_, rounding = rounding_,
                          saturates = saturates_](uint64_t bits) -> uint64_t {
            double real = from == f32 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
            if (saturates) real = real > 0 ? std::min(real, 1.0) : 0;
            if (is_rectified && real <= 0) real = 0;
            if (is_tf32 && std::isnan(real)) return bits >> 13 << 13;
            uint32_t result = rounded_to(format, real, rounding);
            if (stays_finite && (result & ~format.sign()) == format.infinity()) --result;
            return is_tf32 ? result << 13 : result;
        };

        // Of a pair, the first operand becomes the high half.
        std::vector<Slot> inputs{value};
        if (to_.is_pair) inputs.push_back(decoder_.input(2, from_));
        finish(run_scalar, inputs).scalar = [one, is_pair = to_.is_pair](uint64_t a, uint64_t b, uint64_t, uint64_t) {
            return is_pair ? one(a) << 16 | one(b) : one(a);
        };
    }

    Decoder& decoder_;
    int to_whole_;
    Rounding rounding_;
    bool flushes_, saturates_;
    Type to_, from_;
    Slot result_;
};

/// cvt.pack: two integers, saturated, go below what is kept of a third.
void pack_integers(Decoder& decoder) {
    decoder.has("sat");
    const Type part = decoder.type();
    decoder.type();
    const Scalar packed = [part](uint64_t a, uint64_t b, uint64_t c, uint64_t) {
        for (const uint64_t each : {a, b})
            c = c << part.bits | (saturated(integer_of(each, s32), part) & low_bits(part.bits));
        return c;
    };
    if (part.bits > 16) decoder.fail();
    if (decoder.has_type()) {
        decoder.emit_scalar(packed, Family::conversion, decoder.type(), {s32, s32, b32});
    } else {
        decoder.emit_scalar(packed, Family::conversion, b32, {s32, s32});
    }
}

}  // namespace

bool decode_conversion(Decoder& decoder) {
    if (decoder.opcode() != "cvt") return false;
    decoder.has("pack") ? pack_integers(decoder) : Conversion(decoder).emit();
    return true;
}

}  // namespace warpwise::emulator::ptx
