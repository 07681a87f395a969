// setp, set and slct.

#include <cmath>

#include "emulator/ptx/instructions/reals.h"

namespace warpwise::emulator::ptx {
namespace {

enum Test : uint8_t { equal, less, less_or_equal, less_or_greater, unordered };

/// Every comparison is one of those tests, perhaps with its operands swapped, and perhaps negated.
struct Comparison {
    Test test;
    bool swaps, negates;
};

Comparison comparison_of(Decoder& decoder) {
    constexpr Comparison comparisons[] = {{equal, false, false},
                                          {less_or_greater, false, false},
                                          {less, false, false},
                                          {less_or_equal, false, false},
                                          {less, true, false},
                                          {less_or_equal, true, false},
                                          {less, false, false},
                                          {less_or_equal, false, false},
                                          {less, true, false},
                                          {less_or_equal, true, false},
                                          {less_or_greater, false, true},
                                          {equal, false, true},
                                          {less_or_equal, true, true},
                                          {less, true, true},
                                          {less_or_equal, false, true},
                                          {less, false, true},
                                          {unordered, false, true},
                                          {unordered, false, false}};
    const int index = decoder.choose({"eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs", "equ", "neu", "ltu",
                                      "leu", "gtu", "geu", "num", "nan"});
    if (index < 0) decoder.fail();
    return comparisons[index];
}

/// Integers are always ordered, so two tests do for them.
Comparison for_integers(Comparison comparison) {
    if (comparison.test == less_or_greater) return {equal, false, !comparison.negates};
    return comparison.test == less_or_equal ? Comparison{less, !comparison.swaps, !comparison.negates} : comparison;
}

Handler test_handler(Decoder& decoder, Test test, Type type) {
    if (type.is_integer() && test == equal)
        return for_width(decoder, type, []<class T>(T) { return lanewise([](T a, T b) { return a == b; }); });
    if (type.is_integer())
        return for_integer(decoder, type, []<class T>(T) { return lanewise([](T a, T b) { return a < b; }); });

    return for_real(type, [&]<class T>(T) {
        const Handler tests[] = {lanewise([](T a, T b) { return a == b; }), lanewise([](T a, T b) { return a < b; }),
                                 lanewise([](T a, T b) { return a <= b; }),
                                 lanewise([](T a, T b) -> bool { return (a < b) | (a > b); }),
                                 lanewise([](T a, T b) -> bool { return std::isunordered(a, b); })};
        return tests[test];
    });
}

class Comparer {
public:
    Comparer(Decoder& decoder, Type type)
        : decoder_(decoder),
          type_(type),
          comparison_(type.is_integer() ? for_integers(comparison_of(decoder)) : comparison_of(decoder)),
          flushes_(decoder.has("ftz")),
          gate_(decoder.choose({"and", "or", "xor"})) {}

    /// Of a pair, it compares the halves at `shift`.
    void emit(Slot result, unsigned shift, bool negates) {
        std::vector<Slot> inputs{operand(1, shift), operand(2, shift)};
        if (comparison_.swaps) std::swap(inputs[0], inputs[1]);

        Family family = type_.is_integer() ? Family::integer : type_ == f64 ? Family::double_precision : Family::single;
        if (type_.is_half()) family = Family::half;
        const Slot compared = gate_ < 0 ? result : decoder_.temporary(pred);
        const Handler handler = test_handler(decoder_, comparison_.test, type_.is_half() ? f32 : type_);
        decoder_.emit(handler, family, {compared}, inputs).immediate = comparison_.negates != negates ? all_lanes : 0;

        if (gate_ < 0) return;
        const Slot other = decoder_.input(3, pred);
        decoder_.emit(predicate_gate(gate_), Family::none, {result}, {compared, other}, use_of_gate(gate_));
    }

private:
    Slot operand(size_t index, unsigned shift) {
        const Slot value = decoder_.input(index, type_);
        if (!type_.is_half()) return flushes_ ? flushed(decoder_, value, type_) : value;

        const Slot widened = decoder_.temporary(f32);
        decoder_.emit(run_scalar, Family::none, {widened}, {value}, Use::moves).scalar =
            [shift, format = format_of(type_), flushes = flushes_](uint64_t bits, uint64_t, uint64_t, uint64_t) {
                const bool is_zero = flushes && format.is_subnormal(bits >> shift);
                return std::bit_cast<uint32_t>(is_zero ? 0.0F : static_cast<float>(value_of(bits >> shift, format)));
            };
        return widened;
    }

    Decoder& decoder_;
    Type type_;
    Comparison comparison_;
    bool flushes_;
    int gate_;
};

void set_predicate(Decoder& decoder) {
    const Type type = decoder.type();
    Comparer comparer(decoder, type);
    const Operand& result = decoder.operand(0);
    if (result.kind != Operand::Kind::pair) return comparer.emit(decoder.output(result, pred), 0, false);

    // The second result is of the high halves, or else the opposite of the first.
    const Slot second = decoder.temporary(pred);
    comparer.emit(second, type.is_pair ? 16 : 0, !type.is_pair);
    comparer.emit(decoder.output(result.parts[0], pred), 0, false);
    decoder.emit(copy_handler(pred), Family::none, {decoder.output(result.parts[1], pred)}, {second}, Use::moves);
}

void set_value(Decoder& decoder) {
    const Type result = decoder.type();
    const Type type = decoder.type();
    Comparer comparer(decoder, type);
    const Slot low = decoder.temporary(pred);
    const Slot high = type.is_pair ? decoder.temporary(pred) : constant(0, pred);
    comparer.emit(low, 0, false);
    if (type.is_pair) comparer.emit(high, 16, false);

    uint64_t truth = low_bits(type.is_pair ? 16 : result.bits);
    if (result == f32) truth = std::bit_cast<uint32_t>(1.0F);
    if (result.is_half()) truth = rounded_to(format_of(result), 1);
    decoder.emit(run_scalar, Family::none, {decoder.output(0, result)}, {low, high}).scalar =
        [truth](uint64_t a, uint64_t b, uint64_t, uint64_t) { return a * truth | b * truth << 16; };
}

void select_by_sign(Decoder& decoder) {
    const Type type = decoder.type();
    const Type tested = decoder.type();
    const Slot value =
        decoder.has("ftz") ? flushed(decoder, decoder.input(3, tested), tested) : decoder.input(3, tested);
    const Handler test =
        tested == f32 ? lanewise([](float a) { return a >= 0; }) : lanewise([](int32_t a) { return a >= 0; });
    const Slot takes_first = decoder.step(test, pred, {value}, Use::computes);
    const std::vector<Slot> inputs{decoder.input(1, type), decoder.input(2, type), takes_first};
    decoder.emit(select_handler(type), Family::move, {decoder.output(0, type)}, inputs, Use::selects);
}

}  // namespace

bool decode_comparison(Decoder& decoder) {
    if (decoder.opcode() == "setp") {
        set_predicate(decoder);
    } else if (decoder.opcode() == "set") {
        set_value(decoder);
    } else if (decoder.opcode() == "slct") {
        select_by_sign(decoder);
    } else {
        return false;
    }
    return true;
}

}  // namespace warpwise::emulator::ptx
