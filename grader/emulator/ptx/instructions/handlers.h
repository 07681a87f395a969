#pragma once

#include <type_traits>
#include <utility>

#include "emulator/ptx/decoder.h"
#include "emulator/ptx/warp.h"

/// Two ways to make a handler from what one lane does. lanewise() gives vector code, and is for the common instructions.
/// A Scalar is called for each lane in turn, and costs nothing to compile.
namespace warpwise::emulator::ptx {

/// What holds a T in a register.
template <class T>
using Cell = std::conditional_t<(sizeof(T) < 4), uint32_t, T>;

template <class Operation, class Signature>
struct Lanewise;

template <class Operation, class Result, class... Inputs>
struct Lanewise<Operation, Result (Operation::*)(Inputs...) const> {
    template <size_t... N>
    static void apply(Warp& warp, const Instruction& instruction, Lanes lanes, std::index_sequence<N...> /*inputs*/) {
        const uint32_t slots[] = {instruction.a, instruction.b, instruction.c};
        const void* const rows[] = {warp.row<Cell<Inputs>>(slots[N])...};
        const auto result_of = [&](unsigned lane) {
            return Operation{}(static_cast<Inputs>(static_cast<const Cell<Inputs>*>(rows[N])[lane])...);
        };

        if constexpr (std::is_same_v<Result, bool>) {
            warp.write_predicate(instruction.d, lanes_where(result_of) ^ instruction.immediate, lanes);
        } else {
            PerLane<Cell<Result>> results;
            // NOLINTNEXTLINE(bugprone-signed-char-misuse): a signed byte is widened with its sign
            for (unsigned lane = 0; lane < warp_size; ++lane) results[lane] = result_of(lane);
            warp.write(instruction.d, results, lanes);
        }
    }

    static void run(Warp& warp, const Instruction& instruction, Lanes lanes) {
        apply(warp, instruction, lanes, std::index_sequence_for<Inputs...>());
    }
};

/// The lambda captures nothing. It is called for idle lanes too, so no input may make it trap. If it returns bool, the
/// result is a predicate, flipped in the lanes of the instruction's `immediate`.
template <class Operation>
Handler lanewise(Operation /*operation*/) {
    return Lanewise<Operation, decltype(&Operation::operator())>::run;
}

void run_scalar(Warp& warp, const Instruction& instruction, Lanes lanes);
void run_closure(Warp& warp, const Instruction& instruction, Lanes lanes);
void negate_predicate(Warp& warp, const Instruction& instruction, Lanes lanes);

/// For `and`, `or` and `xor`, by their place in that list.
Handler predicate_gate(int gate);
Use use_of_gate(int gate);

Handler copy_handler(Type type);
Handler select_handler(Type type);
Handler narrow_handler();
Handler widen_handler(bool is_signed);

/// Calls `make` with a value of the unsigned C++ type of that width.
template <class Make>
Handler for_width(Decoder& decoder, Type type, const Make& make) {
    if (type.bits == 16) return make(uint16_t{});
    if (type.bits == 32) return make(uint32_t{});
    if (type.bits != 64) decoder.fail();
    return make(uint64_t{});
}

/// The same, signed if the type is.
template <class Make>
Handler for_integer(Decoder& decoder, Type type, const Make& make) {
    return for_width(decoder, type,
                     [&]<class T>(T) { return type.is_signed() ? make(std::make_signed_t<T>{}) : make(T{}); });
}

template <class Make>
Handler for_real(Type type, const Make& make) {
    return type == f32 ? make(float{}) : make(double{});
}

constexpr uint64_t low_bits(unsigned count) { return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1; }

/// The number that a register's bits stand for, as that integer type.
constexpr __int128 integer_of(uint64_t bits, Type type) {
    const uint64_t own = bits & low_bits(type.bits);
    const bool is_negative = type.is_signed() && own >> (type.bits - 1) != 0;
    return static_cast<__int128>(own) - (is_negative ? static_cast<__int128>(1) << type.bits : 0);
}

constexpr uint64_t saturated(__int128 value, Type type) {
    const __int128 greatest = low_bits(type.is_signed() ? type.bits - 1 : type.bits);
    return static_cast<uint64_t>(std::clamp<__int128>(value, type.is_signed() ? -greatest - 1 : 0, greatest));
}

}  // namespace warpwise::emulator::ptx
