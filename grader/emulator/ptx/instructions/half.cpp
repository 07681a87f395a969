// Arithmetic on half and bfloat16, singly and in pairs. It is done in doubles, and rounded once.

#include "emulator/ptx/instructions/reals.h"

namespace warpwise::emulator::ptx {
namespace {

struct HalfOperation {
    std::string_view name;
    size_t inputs;
    double (*apply)(double, double, double);
};

// clang-format off
constexpr HalfOperation half_operations[] = {
    {"add", 2, [](double a, double b, double) { return sum_for_rounding(a, b); }},
    {"sub", 2, [](double a, double b, double) { return sum_for_rounding(a, -b); }},
    {"mul", 2, [](double a, double b, double) { return a * b; }},
    {"fma", 3, [](double a, double b, double c) { return sum_for_rounding(a * b, c); }},
    {"min", 2, [](double a, double b, double) { return extreme(a, b, false); }},
    {"max", 2, [](double a, double b, double) { return extreme(a, b, true); }},
    {"neg", 1, [](double a, double, double) { return -a; }},
    {"abs", 1, [](double a, double, double) { return std::abs(a); }},
    {"ex2", 1, [](double a, double, double) { return std::exp2(a); }},
    {"tanh", 1, [](double a, double, double) { return std::tanh(a); }}};
// clang-format on

}  // namespace

bool decode_half(Decoder& decoder) {
    const auto* operation = std::ranges::find(half_operations, decoder.opcode(), &HalfOperation::name);
    if (!decoder.last_type().is_half() || operation == std::end(half_operations)) return false;

    const Type type = decoder.type();
    const Format format = format_of(type);
    decoder.choose({"rn", "approx"});
    const bool flushes = decoder.has("ftz");
    const bool saturates = decoder.has("sat");
    const bool is_rectified = decoder.has("relu");
    const bool propagates_nan = decoder.has("NaN");

    const auto flush = [=](uint32_t bits) {
        return flushes && format.is_subnormal(bits) ? bits & format.sign() : bits;
    };
    const auto one = [=](uint32_t a, uint32_t b, uint32_t c) {
        const double x = value_of(flush(a), format);
        const double y = value_of(flush(b), format);
        double result = operation->apply(x, y, value_of(flush(c), format));
        if (propagates_nan && (std::isnan(x) || std::isnan(y))) result = NAN;
        if (saturates) result = result > 0 ? std::min(result, 1.0) : 0;
        if (is_rectified && result <= 0) result = 0;
        if (flushes && std::abs(result) < value_of(1U << format.fraction_bits, format))
            result = std::copysign(0.0, result);
        return rounded_to(format, result);
    };

    if (decoder.operand_count() != operation->inputs + 1) decoder.fail();
    std::vector<Slot> inputs;
    for (size_t i = 1; i <= operation->inputs; ++i) inputs.push_back(decoder.input(i, type));
    decoder.emit(run_scalar, Family::half, {decoder.output(0, type)}, inputs).scalar = [=](uint64_t a, uint64_t b,
                                                                                           uint64_t c, uint64_t) {
        return one(a, b, c) | (type.is_pair ? one(a >> 16, b >> 16, c >> 16) << 16 : 0);
    };
    return true;
}

}  // namespace warpwise::emulator::ptx
