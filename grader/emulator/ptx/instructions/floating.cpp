// Arithmetic on floats and doubles. What a GPU approximates, such as ex2.approx, is here as exact as the C library's.

#include <cfloat>

#include "emulator/ptx/instructions/reals.h"

namespace warpwise::emulator::ptx {
namespace {

struct RealOperation {
    Handler handler = nullptr;
    size_t inputs = 2;
    bool is_special = false;
};

template <class T>
RealOperation basic_operation(std::string_view opcode) {
    if (opcode == "add") return {lanewise([](T a, T b) { return canonical(a + b); })};
    if (opcode == "sub") return {lanewise([](T a, T b) { return canonical(a - b); })};
    if (opcode == "mul") return {lanewise([](T a, T b) { return canonical(a * b); })};
    if (opcode == "fma" || opcode == "mad")
        return {lanewise([](T a, T b, T c) { return canonical(std::fma(a, b, c)); }), 3};
    if (opcode == "min") return {lanewise([](T a, T b) { return extreme(a, b, false); })};
    if (opcode == "max") return {lanewise([](T a, T b) { return extreme(a, b, true); })};
    if (opcode == "neg") return {lanewise([](T a) { return canonical(-a); }), 1};
    if (opcode == "abs") return {lanewise([](T a) { return canonical(std::abs(a)); }), 1};
    if (opcode == "copysign") return {lanewise([](T a, T b) { return std::copysign(b, a); })};

    if (opcode == "div") return {lanewise([](T a, T b) { return canonical(a / b); }), 2, true};
    if (opcode == "rcp") return {lanewise([](T a) { return canonical(1 / a); }), 1, true};
    if (opcode == "sqrt") return {lanewise([](T a) { return canonical(std::sqrt(a)); }), 1, true};
    if (opcode == "rsqrt") return {lanewise([](T a) { return canonical(1 / std::sqrt(a)); }), 1, true};
    return {};
}

RealOperation function_of_float(std::string_view opcode) {
    if (opcode == "ex2") return {lanewise([](float a) { return canonical(std::exp2(a)); }), 1, true};
    if (opcode == "lg2") return {lanewise([](float a) { return canonical(std::log2(a)); }), 1, true};
    if (opcode == "sin") return {lanewise([](float a) { return canonical(std::sin(a)); }), 1, true};
    if (opcode == "cos") return {lanewise([](float a) { return canonical(std::cos(a)); }), 1, true};
    if (opcode == "tanh") return {lanewise([](float a) { return canonical(std::tanh(a)); }), 1, true};
    return {};
}

/// With .ftz, a result that only rounding would make normal is zero too.
float unless_tiny(float result, double exact) {
    return std::abs(exact) < FLT_MIN ? std::copysign(0.0F, result) : canonical(result);
}

Handler flushing_handler(std::string_view opcode, Handler plain) {
    if (opcode == "mul") return lanewise([](float a, float b) { return unless_tiny(a * b, double{a} * b); });
    if (opcode != "fma" && opcode != "mad") return plain;
    return lanewise([](float a, float b, float c) { return unless_tiny(std::fma(a, b, c), double{a} * b + c); });
}

/// For min.NaN and max.NaN.
Handler propagating_extreme(bool is_larger) {
    if (is_larger)
        return lanewise([](float a, float b) { return a != a || b != b ? canonical(NAN) : extreme(a, b, true); });
    return lanewise([](float a, float b) { return a != a || b != b ? canonical(NAN) : extreme(a, b, false); });
}

void count_roots(Warp& warp, const Instruction& /*instruction*/, Lanes lanes) {
    if (warp.is_checked) notify(&Observer::square_roots, static_cast<unsigned>(std::popcount(lanes)));
}

void test_class(Decoder& decoder) {
    // For each of testp's questions, a bit for each class that answers yes. A zero counts as normal.
    constexpr unsigned zero = 1U << FP_ZERO, subnormal = 1U << FP_SUBNORMAL, normal = 1U << FP_NORMAL;
    constexpr unsigned infinite = 1U << FP_INFINITE, nan = 1U << FP_NAN;
    constexpr unsigned answers[] = {zero | subnormal | normal, infinite, ~nan, nan, normal | zero, subnormal};
    const int question = decoder.choose({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
    if (question < 0) decoder.fail();

    const Type type = decoder.type();
    const auto test = [type, classes = answers[question]](uint64_t a, uint64_t, uint64_t, uint64_t) {
        const int kind = type == f32 ? std::fpclassify(std::bit_cast<float>(static_cast<uint32_t>(a)))
                                     : std::fpclassify(std::bit_cast<double>(a));
        return classes >> kind & 1;
    };
    decoder.emit_scalar(test, type == f32 ? Family::single : Family::double_precision, pred, {type});
}

}  // namespace

bool decode_floating(Decoder& decoder) {
    const std::string_view opcode = decoder.opcode();
    const Type type = decoder.last_type();
    if (type != f32 && type != f64) return false;
    if (opcode == "testp") {
        test_class(decoder);
        return true;
    }

    RealOperation operation = type == f32 ? basic_operation<float>(opcode) : basic_operation<double>(opcode);
    if (operation.handler == nullptr && type == f32) operation = function_of_float(opcode);
    if (operation.handler == nullptr) return false;
    if (type == f32 && (opcode == "min" || opcode == "max") && decoder.has("NaN"))
        operation.handler = propagating_extreme(opcode == "max");

    decoder.type();
    decoder.choose({"approx", "full"});
    const Rounding rounding = rounding_of(decoder);
    const bool flushes = decoder.has("ftz");
    if (flushes && type == f32) operation.handler = flushing_handler(opcode, operation.handler);
    if (decoder.operand_count() != operation.inputs + 1) decoder.fail();

    std::vector<Slot> inputs;
    for (size_t i = 1; i <= operation.inputs; ++i)
        inputs.push_back(flushes ? flushed(decoder, decoder.input(i, type), type) : decoder.input(i, type));
    const Slot result = decoder.output(0, type);
    const Family family = operation.is_special ? Family::special
                          : type == f32        ? Family::single
                                               : Family::double_precision;
    round_as(decoder.emit(operation.handler, family, {result}, inputs), rounding);
    finish_result(decoder, result, type, flushes, decoder.has("sat"));

    if (opcode.ends_with("sqrt") || opcode == "lg2") decoder.emit(count_roots, Family::none, {}, {});
    return true;
}

}  // namespace warpwise::emulator::ptx
