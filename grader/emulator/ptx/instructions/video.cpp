// The video instructions, in the forms that the SIMD intrinsics such as __vadd2 come to: with no selection of parts.

#include "emulator/ptx/instructions/handlers.h"

namespace warpwise::emulator::ptx {
namespace {

using Number = __int128;
using PartOperation = Number (*)(Number, Number);

// clang-format off
constexpr std::pair<std::string_view, PartOperation> part_operations[] = {
    {"vadd", [](Number a, Number b) { return a + b; }},
    {"vsub", [](Number a, Number b) { return a - b; }},
    {"vavrg", [](Number a, Number b) { return (a + b + (a + b >= 0 ? 1 : 0)) >> 1; }},
    {"vabsdiff", [](Number a, Number b) { return a < b ? b - a : a - b; }},
    {"vmin", [](Number a, Number b) { return std::min(a, b); }},
    {"vmax", [](Number a, Number b) { return std::max(a, b); }}};

constexpr PartOperation part_comparisons[] = {
    [](Number a, Number b) -> Number { return a == b; }, [](Number a, Number b) -> Number { return a != b; },
    [](Number a, Number b) -> Number { return a < b; }, [](Number a, Number b) -> Number { return a <= b; },
    [](Number a, Number b) -> Number { return a > b; }, [](Number a, Number b) -> Number { return a >= b; }};
// clang-format on

}  // namespace

bool decode_video(Decoder& decoder) {
    std::string_view name = decoder.opcode();
    const unsigned parts = name.ends_with('2') ? 2 : name.ends_with('4') ? 4 : 1;
    name.remove_suffix(parts > 1 ? 1 : 0);

    const auto* known = std::ranges::find(part_operations, name, &std::pair<std::string_view, PartOperation>::first);
    if (known == std::end(part_operations) && name != "vset") return false;
    const int comparison = name == "vset" ? decoder.choose({"eq", "ne", "lt", "le", "gt", "ge"}) : 0;
    if (comparison < 0) decoder.fail();
    const PartOperation operation = name == "vset" ? part_comparisons[comparison] : known->second;

    const auto bits = static_cast<uint8_t>(32 / parts);
    const Type result{name == "vset" ? Type::Kind::untyped : decoder.type().kind, bits};
    const Type left{decoder.type().kind, bits};
    const Type right{decoder.type().kind, bits};
    const bool saturates = decoder.has("sat");
    const bool sums = decoder.has("add");

    const Scalar scalar = [=](uint64_t a, uint64_t b, uint64_t c, uint64_t) {
        uint64_t whole = sums ? c : 0;
        for (unsigned at = 0; at < 32; at += bits) {
            const Number exact = operation(integer_of(a >> at, left), integer_of(b >> at, right));
            const uint64_t part = saturates ? saturated(exact, result) : static_cast<uint64_t>(exact);
            whole += sums ? part : (part & low_bits(bits)) << at;
        }
        return whole;
    };
    if (decoder.operand_count() == 3) {
        decoder.emit_scalar(scalar, Family::integer, b32, {b32, b32});
    } else {
        decoder.emit_scalar(scalar, Family::integer, b32, {b32, b32, b32});
    }
    return true;
}

}  // namespace warpwise::emulator::ptx
