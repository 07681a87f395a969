// Arithmetic on integers. It wraps, so it is done unsigned wherever the sign makes no difference.

#include "emulator/dry_run.h"
#include "emulator/hooks/arithmetic.h"
#include "emulator/ptx/block.h"
#include "emulator/ptx/instructions/handlers.h"

namespace warpwise::emulator::ptx {
namespace {

enum Half { low_half, high_half, both_halves };

template <class T>
using Doubled =
    std::conditional_t<sizeof(T) == 8, std::conditional_t<std::is_signed_v<T>, __int128, __uint128_t>,
                       std::conditional_t<std::is_signed_v<T>, std::conditional_t<sizeof(T) == 4, int64_t, int32_t>,
                                          std::conditional_t<sizeof(T) == 4, uint64_t, uint32_t>>>;

/// The low bits of a sum or a product do not depend on the high ones, so narrow types share the handlers of 32 bits.
template <class Make>
Handler for_cell(Type type, const Make& make) {
    return type.bits > 32 ? make(uint64_t{}) : make(uint32_t{});
}

Handler add_handler(Type type) {
    return for_cell(type, []<class T>(T) { return lanewise([](T a, T b) { return a + b; }); });
}

Type doubled(Type type) { return {type.kind, static_cast<uint8_t>(type.bits * 2)}; }

Handler multiply_handler(Decoder& decoder, Type type, int half) {
    if (half == low_half) return for_cell(type, []<class T>(T) { return lanewise([](T a, T b) { return a * b; }); });
    return for_integer(decoder, type, [&]<class T>(T) -> Handler {
        if (half == high_half)
            return lanewise([](T a, T b) { return static_cast<T>(Doubled<T>{a} * b >> (8 * sizeof(T))); });
        if constexpr (sizeof(T) < 8) return lanewise([](T a, T b) { return Doubled<T>{a} * b; });
        decoder.fail();
    });
}

/// The carry is kept by the warp, a bit for each lane. After a subtraction it is set if nothing was borrowed.
void add_with_carry(Decoder& decoder, Type type, Slot a, Slot b, bool subtracts, bool reads_carry) {
    const bool writes_carry = decoder.has("cc");
    decoder.emit(run_closure, Family::integer, {decoder.output(0, type)}, {a, b}).closure =
        [=](Warp& warp, const Instruction& instruction, Lanes lanes) {
            const uint64_t mask = low_bits(type.bits);
            for (const int lane : LanesOf(lanes)) {
                const uint64_t second = subtracts ? ~warp.value(b, lane) : warp.value(b, lane);
                const bool carry = reads_carry ? has_lane(warp.carry, lane) : subtracts;
                const __uint128_t sum = __uint128_t{warp.value(a, lane) & mask} + (second & mask) + (carry ? 1 : 0);
                warp.set_value(instruction.outputs[0], lane, static_cast<uint64_t>(sum));
                if (writes_carry) warp.carry = (warp.carry & ~lane_bit(lane)) | (sum > mask ? lane_bit(lane) : 0);
            }
        };
}

void add_or_subtract(Decoder& decoder, Type type) {
    const bool subtracts = decoder.opcode().starts_with("sub");
    const bool reads_carry = decoder.opcode().ends_with('c');
    if (reads_carry || decoder.mentions("cc"))
        return add_with_carry(decoder, type, decoder.input(1, type), decoder.input(2, type), subtracts, reads_carry);

    if (decoder.has("sat")) {
        const auto clamped = [=](uint64_t a, uint64_t b, uint64_t, uint64_t) {
            return saturated(integer_of(a, type) + (subtracts ? -1 : 1) * integer_of(b, type), type);
        };
        decoder.emit_scalar(clamped, Family::integer, type, {type, type});
        return;
    }
    const Handler subtract = for_cell(type, []<class T>(T) { return lanewise([](T a, T b) { return a - b; }); });
    decoder.emit_as(subtracts ? subtract : add_handler(type), Family::integer, type, {type, type});
}

void multiply(Decoder& decoder, Type type) {
    const int half = decoder.choose({"lo", "hi", "wide"});
    if (half < 0) decoder.fail();
    const Type result = half == both_halves ? doubled(type) : type;
    const Handler handler = multiply_handler(decoder, type, half);
    if (decoder.opcode() == "mul") {
        decoder.emit_as(handler, Family::integer, result, {type, type});
        return;
    }

    const bool reads_carry = decoder.opcode() == "madc";
    const bool has_carry = reads_carry || decoder.mentions("cc");
    if (half == low_half && !has_carry) {
        const Handler fused =
            for_cell(type, []<class T>(T) { return lanewise([](T a, T b, T c) { return a * b + c; }); });
        decoder.emit_as(fused, Family::integer, type, {type, type, type});
        return;
    }

    const Slot product = decoder.step(handler, result, {decoder.input(1, type), decoder.input(2, type)}, Use::computes);
    const Slot addend = decoder.input(3, result);
    if (has_carry) return add_with_carry(decoder, type, product, addend, false, reads_carry);

    const Handler add = decoder.has("sat") ? run_scalar : add_handler(result);
    decoder.emit(add, Family::integer, {decoder.output(0, result)}, {product, addend}).scalar =
        [=](uint64_t a, uint64_t b, uint64_t, uint64_t) {
            return saturated(integer_of(a, type) + integer_of(b, type), type);
        };
}

void multiply_24_bits(Decoder& decoder, Type type) {
    const int shift = decoder.choose({"lo", "hi"}) == high_half ? 16 : 0;
    const bool saturates = decoder.has("sat");
    const Scalar product = [=](uint64_t a, uint64_t b, uint64_t c, uint64_t) {
        const Type narrow{type.kind, 24};
        const auto part = static_cast<uint64_t>(integer_of(a, narrow) * integer_of(b, narrow) >> shift);
        return saturates ? saturated(integer_of(part, type) + integer_of(c, type), type) : part + c;
    };
    if (decoder.opcode() == "mul24") {
        decoder.emit_scalar(product, Family::integer, type, {type, type});
    } else {
        decoder.emit_scalar(product, Family::integer, type, {type, type, type});
    }
}

/// A GPU does not stop at a zero divisor: the result has every bit set.
template <class T, bool wants_remainder>
void divide(Warp& warp, const Instruction& instruction, Lanes lanes) {
    const Cell<T>* const dividends = warp.row<Cell<T>>(instruction.a);
    const Cell<T>* const divisors = warp.row<Cell<T>>(instruction.b);
    for (const int lane : LanesOf(lanes)) {
        const auto a = static_cast<T>(dividends[lane]);
        const auto b = static_cast<T>(divisors[lane]);
        auto result = static_cast<T>(-1);
        if (b == 0 && warp.is_checked && !warp.is_in_library(instruction)) {
            const AsThread thread(warp, lane_bit(lane));
            note_division_by_zero(warp.site_of(instruction));
        } else if (std::is_signed_v<T> && b == static_cast<T>(-1)) {
            result = wants_remainder ? 0 : static_cast<T>(-static_cast<uint64_t>(a));  // the host would trap
        } else if (b != 0) {
            result = wants_remainder ? a % b : a / b;
        }
        warp.row<Cell<T>>(instruction.d)[lane] = result;
    }
}

/// dp4a and dp2a: the second input has bytes, and the first bytes or halves.
void dot_product(Decoder& decoder) {
    const unsigned terms = decoder.opcode() == "dp4a" ? 4 : 2;
    const unsigned skipped = decoder.choose({"lo", "hi"}) == high_half ? 16 : 0;
    const Type left{decoder.type().kind, static_cast<uint8_t>(32 / terms)};
    const Type right{decoder.type().kind, 8};
    const auto sum = [=](uint64_t a, uint64_t b, uint64_t c, uint64_t) {
        for (unsigned i = 0; i < terms; ++i)
            c +=
                static_cast<uint64_t>(integer_of(a >> i * left.bits, left) * integer_of(b >> (skipped + 8 * i), right));
        return c;
    };
    decoder.emit_scalar(sum, Family::integer, b32, {b32, b32, b32});
}

template <class Make>
void binary(Decoder& decoder, const Make& make) {
    const Type type = decoder.type();
    decoder.emit_as(for_integer(decoder, type, make), Family::integer, type, {type, type});
}

}  // namespace

bool decode_integer(Decoder& decoder) {
    const std::string_view opcode = decoder.opcode();
    if (!decoder.has_type() || !decoder.last_type().is_integer()) return false;

    if (opcode == "add" || opcode == "sub" || opcode == "addc" || opcode == "subc") {
        add_or_subtract(decoder, decoder.type());
    } else if (opcode == "mul" || opcode == "mad" || opcode == "madc") {
        multiply(decoder, decoder.type());
    } else if (opcode == "mul24" || opcode == "mad24") {
        multiply_24_bits(decoder, decoder.type());
    } else if (opcode == "div") {
        binary(decoder, []<class T>(T) -> Handler { return divide<T, false>; });
    } else if (opcode == "rem") {
        binary(decoder, []<class T>(T) -> Handler { return divide<T, true>; });
    } else if (opcode == "min") {
        binary(decoder, []<class T>(T) { return lanewise([](T a, T b) { return a < b ? a : b; }); });
    } else if (opcode == "max") {
        binary(decoder, []<class T>(T) { return lanewise([](T a, T b) { return a < b ? b : a; }); });
    } else if (opcode == "neg") {
        const Type type = decoder.type();
        decoder.emit_as(for_cell(type, []<class T>(T) { return lanewise([](T a) { return -a; }); }), Family::integer,
                        type, {type});
    } else if (opcode == "abs") {
        const Type type = decoder.type();
        const auto absolute = []<class T>(T) {
            return lanewise([](T a) -> T { return a >> (8 * sizeof(T) - 1) != 0 ? -a : a; });
        };
        decoder.emit_as(for_width(decoder, type, absolute), Family::integer, type, {type});
    } else if (opcode == "sad") {
        const Type type = decoder.type();
        const auto sum = [=](uint64_t a, uint64_t b, uint64_t c, uint64_t) {
            return c + (integer_of(a, type) < integer_of(b, type) ? b - a : a - b);
        };
        decoder.emit_scalar(sum, Family::integer, type, {type, type, type});
    } else if (opcode == "dp4a" || opcode == "dp2a") {
        dot_product(decoder);
    } else {
        return false;
    }
    return true;
}

}  // namespace warpwise::emulator::ptx
