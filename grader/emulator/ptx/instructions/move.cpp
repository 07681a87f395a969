// Moves, selections and addresses, and the handlers that every family uses.

#include "emulator/ptx/instructions/handlers.h"

namespace warpwise::emulator::ptx {
namespace {

constexpr size_t most_scalar_inputs = 4;

void copy_predicate(Warp& warp, const Instruction& instruction, Lanes lanes) {
    warp.write_predicate(instruction.d, warp.predicate(instruction.a), lanes);
}

template <class Gate>
void run_gate(Warp& warp, const Instruction& instruction, Lanes lanes) {
    warp.write_predicate(instruction.d, Gate()(warp.predicate(instruction.a), warp.predicate(instruction.b)), lanes);
}

template <class T>
void select(Warp& warp, const Instruction& instruction, Lanes lanes) {
    const T* const a = warp.row<T>(instruction.a);
    const T* const b = warp.row<T>(instruction.b);
    const Lanes takes_first = warp.predicate(instruction.c);

    PerLane<T> results;
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        const T first = a[lane];
        const T second = b[lane];
        results[lane] = (takes_first & lane_bits[lane]) != 0 ? first : second;
    }
    warp.write(instruction.d, results, lanes);
}

Type part_of(Decoder& decoder, Type whole, size_t parts) {
    if ((parts != 1 && parts != 2 && parts != 4) || whole.bits < 8 * parts) decoder.fail();
    return {Type::Kind::untyped, static_cast<uint8_t>(whole.bits / parts)};
}

void pack(Decoder& decoder, Type type) {
    const std::vector<Operand> parts = decoder.elements(1);
    const Type part = part_of(decoder, type, parts.size());
    std::vector<Slot> inputs;
    inputs.reserve(parts.size());
    for (const Operand& each : parts) inputs.push_back(decoder.input(each, part));

    Handler handler = run_scalar;
    if (parts.size() == 2 && part == b16)
        handler = lanewise([](uint16_t low, uint32_t high) { return high << 16 | low; });
    if (parts.size() == 2 && part == b32)
        handler = lanewise([](uint32_t low, uint32_t high) { return uint64_t{high} << 32 | low; });
    decoder.emit(handler, Family::move, {decoder.output(0, type)}, inputs, Use::combines).scalar =
        [bits = part.bits](uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
            uint64_t whole = 0;
            for (const uint64_t each : {d, c, b, a}) whole = whole << (bits % 64) | (each & low_bits(bits));
            return whole;
        };
}

void unpack(Decoder& decoder, Type type) {
    const std::vector<Operand> parts = decoder.elements(0);
    const Type part = part_of(decoder, type, parts.size());
    const Slot whole = decoder.input(1, type);
    const Handler shift = whole.is_wide()
                              ? lanewise([](uint64_t a, uint32_t by) { return static_cast<uint32_t>(a >> by); })
                              : lanewise([](uint32_t a, uint32_t by) { return a >> by; });
    if (part.bits > 32) decoder.fail();
    for (size_t i = 0; i < parts.size(); ++i)
        decoder.emit(shift, Family::move, {decoder.output(parts[i], part)}, {whole, constant(i * part.bits, b32)},
                     Use::moves);
}

void move(Decoder& decoder) {
    const Type type = decoder.type();
    if (decoder.operand(0).kind == Operand::Kind::vector) return unpack(decoder, type);
    if (decoder.operand(1).kind == Operand::Kind::vector) return pack(decoder, type);
    decoder.emit_as(copy_handler(type), Family::move, type, {type}, Use::moves);
}

uint64_t window_of(StateSpace space) {
    if (space == StateSpace::shared) return shared_window;
    if (space == StateSpace::local) return local_window;
    return space == StateSpace::parameter ? parameter_window : 0;
}

void convert_address(Decoder& decoder) {
    const bool is_to_space = decoder.has("to");
    const uint64_t window = window_of(decoder.space());
    const Type type = decoder.type();
    if (type.bits != 64) decoder.fail();

    const Slot address = decoder.input(1, type);
    decoder.emit(lanewise([](uint64_t a, uint64_t b) { return a + b; }), Family::move, {decoder.output(0, type)},
                 {address, constant(is_to_space ? -window : window, b64)}, Use::moves);
}

void test_space(Decoder& decoder) {
    const StateSpace space = decoder.space();
    const auto is_in_space = [space](uint64_t address, uint64_t, uint64_t, uint64_t) -> uint64_t {
        if (window_of(space) != 0 || address >= shared_window)
            return address >> window_shift << window_shift == window_of(space);
        const Allocation* allocation = memory.near(address);
        return (allocation != nullptr && allocation->space == Space::constant) == (space == StateSpace::constant);
    };
    decoder.emit_scalar(is_in_space, Family::integer, pred, {b64});
}

}  // namespace

void run_scalar(Warp& warp, const Instruction& instruction, Lanes lanes) {
    for (const int lane : LanesOf(lanes)) {
        uint64_t in[most_scalar_inputs] = {};
        for (size_t i = 0; i < instruction.inputs.size(); ++i) in[i] = warp.value(instruction.inputs[i], lane);
        warp.set_value(instruction.outputs[0], lane, instruction.scalar(in[0], in[1], in[2], in[3]));
    }
}

void run_closure(Warp& warp, const Instruction& instruction, Lanes lanes) {
    instruction.closure(warp, instruction, lanes);
}

void negate_predicate(Warp& warp, const Instruction& instruction, Lanes lanes) {
    warp.write_predicate(instruction.d, ~warp.predicate(instruction.a), lanes);
}

Handler predicate_gate(int gate) {
    constexpr Handler gates[] = {run_gate<std::bit_and<>>, run_gate<std::bit_or<>>, run_gate<std::bit_xor<>>};
    return gates[gate];
}

Use use_of_gate(int gate) {
    constexpr Use uses[] = {Use::and_gate, Use::or_gate, Use::moves};
    return uses[gate];
}

Handler copy_handler(Type type) {
    if (type == pred) return copy_predicate;
    return type.bits > 32 ? lanewise([](uint64_t a) { return a; }) : lanewise([](uint32_t a) { return a; });
}

Handler select_handler(Type type) { return type.bits > 32 ? select<uint64_t> : select<uint32_t>; }

Handler narrow_handler() {
    return lanewise([](uint64_t a) { return static_cast<uint32_t>(a); });
}

Handler widen_handler(bool is_signed) {
    return is_signed ? lanewise([](int32_t a) { return int64_t{a}; })
                     : lanewise([](uint32_t a) { return uint64_t{a}; });
}

bool decode_move(Decoder& decoder) {
    const std::string_view opcode = decoder.opcode();
    if (opcode == "mov") {
        move(decoder);
    } else if (opcode == "selp") {
        const Type type = decoder.type();
        decoder.emit_as(select_handler(type), Family::move, type, {type, type, pred}, Use::selects);
    } else if (opcode == "cvta") {
        convert_address(decoder);
    } else if (opcode == "isspacep") {
        test_space(decoder);
    } else {
        return false;
    }
    return true;
}

}  // namespace warpwise::emulator::ptx
