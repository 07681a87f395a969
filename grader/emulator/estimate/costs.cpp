#include "emulator/estimate/costs.h"

#include <algorithm>

namespace warpwise::emulator::estimate {
namespace {

using ptx::Family;
using ptx::Instruction;

/// The share of a slot for an instruction that ptxas can join to its neighbour about as often as not.
constexpr double often_folded = 0.5;

/// The register file gives two operands a cycle. About half the time, a third is left over from the instruction before.
constexpr double three_register_slots = 1.25;

/// A division by a constant becomes a product and a few shifts.
constexpr double constant_division_slots = 4;

bool is_one_of(std::string_view opcode, std::initializer_list<std::string_view> opcodes) {
    return std::ranges::find(opcodes, opcode) != opcodes.end();
}

bool reads_three_registers(const Instruction& instruction) {
    return std::ranges::count_if(instruction.inputs, is_register) == 3;
}

bool is_wide(const Instruction& instruction) {
    return has_modifier(instruction, "s64") || has_modifier(instruction, "u64") || has_modifier(instruction, "b64");
}

InstructionCost plain(const Card& card, double slots) {
    return {.slots = slots, .latency = slots * card.single.latency};
}

InstructionCost on_unit(Resource unit, Card::Arithmetic kind, double count = 1) {
    return {count, unit, count * kind.cycles, count * kind.latency};
}

/// For what becomes a whole sequence of instructions.
InstructionCost sequence(Card::Arithmetic kind) { return {.slots = kind.cycles, .latency = kind.latency}; }

InstructionCost integer_cost(const Instruction& instruction, const Card& card) {
    const std::string_view opcode = opcode_of(instruction);
    const double words = is_wide(instruction) ? 2 : 1;

    if (is_one_of(opcode, {"div", "rem"})) {
        if (!is_register(instruction.inputs.back())) return plain(card, words * words * constant_division_slots);
        return sequence(is_wide(instruction) ? card.long_division : card.integer_division);
    }

    // An index is scaled and added to a pointer by one instruction, which is counted at the addition.
    if (opcode == "mul" && has_modifier(instruction, "wide")) return {};
    if (is_one_of(opcode, {"mul", "mad", "mul24", "mad24", "dp4a", "dp2a"}))
        return on_unit(product_cycles, card.integer_product, words * words);
    if (is_one_of(opcode, {"add", "sub", "neg"})) return plain(card, is_wide(instruction) ? 1 + often_folded : 1);
    if (is_one_of(opcode, {"popc", "clz", "bfind", "brev"})) return on_unit(special_cycles, card.special, words);

    if (has_modifier(instruction, "pred")) return {};
    if (opcode == "shl" && !is_register(instruction.inputs.back())) return plain(card, often_folded);
    return on_unit(logic_cycles, card.logic, words);
}

InstructionCost special_cost(const Instruction& instruction, const Card& card) {
    const std::string_view opcode = opcode_of(instruction);
    if (has_modifier(instruction, "f64") && !has_modifier(instruction, "ftz")) {
        return {card.double_division.cycles / card.double_precision.cycles, double_cycles, card.double_division.cycles,
                card.double_division.latency};
    }

    const bool is_exact = !has_modifier(instruction, "approx") && !has_modifier(instruction, "full");
    if (is_exact) return sequence(opcode == "sqrt" ? card.single_root : card.single_division);

    InstructionCost cost = on_unit(special_cycles, card.special);
    if (is_one_of(opcode, {"div", "sin", "cos"})) ++cost.slots;  // each needs a product as well
    return cost;
}

InstructionCost conversion_cost(const Instruction& instruction, const Card& card) {
    const auto mentions = [&](std::initializer_list<std::string_view> modifiers) {
        return std::ranges::any_of(modifiers, [&](std::string_view each) { return has_modifier(instruction, each); });
    };
    if (mentions({"f64", "rzi", "rni", "rmi", "rpi"})) return on_unit(special_cycles, card.conversion);
    if (mentions({"f32", "f16", "bf16"})) return on_unit(logic_cycles, card.logic);
    return plain(card, often_folded);
}

InstructionCost tensor_cost(const Instruction& instruction, const Card& card) {
    // Against operands of 16 bits, for which the card was measured.
    double slowdown = 1;
    if (has_modifier(instruction, "tf32")) slowdown = 2;
    if (has_modifier(instruction, "s8") || has_modifier(instruction, "u8")) slowdown = 0.5;
    if (has_modifier(instruction, "f64")) slowdown = 16;
    return {1, tensor_cycles, slowdown * instruction.tensor_operations / card.tensor_operations_per_cycle,
            card.tensor_latency};
}

}  // namespace

std::string_view opcode_of(const Instruction& instruction) {
    return instruction.name.substr(0, instruction.name.find('.'));
}

bool has_modifier(const Instruction& instruction, std::string_view modifier) {
    const std::string_view name = instruction.name;
    for (size_t dot = name.find('.'); dot != std::string_view::npos;) {
        const size_t next = name.find('.', dot + 1);
        if (name.substr(dot + 1, next - dot - 1) == modifier) return true;
        dot = next;
    }
    return false;
}

InstructionCost cost_of(const Instruction& instruction, const Card& card) {
    const std::string_view opcode = opcode_of(instruction);
    if (instruction.tensor_operations != 0) return tensor_cost(instruction, card);

    switch (instruction.family) {
        case Family::none:
        case Family::tensor: return {};
        case Family::move: return opcode == "selp" ? on_unit(logic_cycles, card.logic) : InstructionCost{};
        case Family::integer: return integer_cost(instruction, card);
        case Family::special: return special_cost(instruction, card);
        case Family::conversion: return conversion_cost(instruction, card);
        case Family::half: return on_unit(product_cycles, card.half);
        case Family::single:
        case Family::double_precision:
            if (is_one_of(opcode, {"neg", "abs"})) return {};
            if (instruction.family == Family::double_precision) return on_unit(double_cycles, card.double_precision);
            if (is_one_of(opcode, {"setp", "min", "max"})) return on_unit(logic_cycles, card.logic);
            return {.slots = reads_three_registers(instruction) ? three_register_slots : 1,
                    .latency = card.single.latency};
        case Family::warp:
            if (!is_one_of(opcode, {"shfl", "match", "redux"})) return on_unit(logic_cycles, card.logic);
            return {1, l1_cycles, card.shuffle.cycles / schedulers, card.shuffle.latency};
        case Family::memory:
            // Textures and surfaces have no addresses to follow, and are taken to be found in L2.
            if (is_one_of(opcode, {"tex", "suld", "sust"}))
                return {1, l1_cycles, card.l1_request_cycles, card.l2_latency};
            return {.slots = 1};
        case Family::control: return {.slots = 1};
    }
    return {};
}

}  // namespace warpwise::emulator::estimate
