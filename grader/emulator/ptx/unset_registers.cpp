#include "emulator/ptx/unset_registers.h"

#include "emulator/ptx/warp.h"

namespace warpwise::emulator::ptx {
namespace {

/// The lanes in which the result is unset.
Lanes unset_result(const Warp& warp, const Instruction& instruction) {
    const UnsetRegisters& unset = warp.frame->unset;
    const Lanes a = unset.lanes_of(instruction.a);
    const Lanes b = unset.lanes_of(instruction.b);

    if (instruction.use == Use::selects) {
        const Lanes takes_first = warp.predicate(instruction.c);
        return (a & takes_first) | (b & ~takes_first) | unset.lanes_of(instruction.c);
    }
    if (instruction.use == Use::and_gate || instruction.use == Use::or_gate) {
        const Lanes flip = instruction.use == Use::or_gate ? all_lanes : 0;
        return (a & (b | (warp.predicate(instruction.b) ^ flip))) | (b & (warp.predicate(instruction.a) ^ flip));
    }

    Lanes any = 0;
    Lanes all = all_lanes;
    for (const Slot input : instruction.inputs) {
        any |= unset.lanes_of(input.offset);
        if (input.offset < Slot::constant_flag) all &= unset.lanes_of(input.offset);
    }
    return instruction.use == Use::combines ? any & all : any;
}

UnsetValue unset_input(Warp& warp, const Instruction& instruction, int lane) {
    const UnsetRegisters& unset = warp.frame->unset;
    const auto is_unset = [&](uint32_t slot) { return has_lane(unset.lanes_of(slot), lane); };

    uint32_t slot = std::ranges::find_if(instruction.inputs, is_unset, &Slot::offset)->offset;
    bool is_use = instruction.use == Use::computes;
    if (instruction.use == Use::selects) {
        is_use = is_unset(instruction.c);
        slot = is_use ? instruction.c : has_lane(warp.predicate(instruction.c), lane) ? instruction.a : instruction.b;
    }

    UnsetValue value = unset.at(slot, lane);
    if (is_use && value.used_at == 0 && !warp.is_in_library(instruction)) value.used_at = warp.site_of(instruction);
    return value;
}

}  // namespace

void UnsetRegisters::mark(uint32_t slot, int lane, const UnsetValue& value) {
    const size_t row = slot / Slot::row_bytes;
    if (row >= lanes_.size()) lanes_.resize(row + 1);
    lanes_[row] |= lane_bit(lane);
    values_[slot][lane] = value;
}

void UnsetRegisters::clear(uint32_t slot, Lanes lanes) {
    if ((lanes_of(slot) & lanes) == 0) return;
    if ((lanes_[slot / Slot::row_bytes] &= ~lanes) == 0) values_.erase(slot);
}

void UnsetRegisters::clear_all() {
    lanes_.clear();
    if (any()) values_.clear();
}

void follow_unset(Warp& warp, const Instruction& instruction, Lanes lanes, Lanes passing) {
    UnsetRegisters& unset = warp.frame->unset;
    demand_value(warp, instruction, instruction.guard, lanes);
    if (instruction.flow == Flow::warp_call && instruction.use == Use::sees_to_it) return;
    if (instruction.address.base.bits != 0) demand_value(warp, instruction, instruction.address.base.offset, passing);
    if (instruction.use == Use::demands) {
        for (const Slot input : instruction.inputs) demand_value(warp, instruction, input.offset, passing);
    }

    const bool passes_on = instruction.use < Use::demands && !instruction.inputs.empty();
    const Lanes result = passes_on ? unset_result(warp, instruction) & passing : 0;
    for (const int lane : LanesOf(result)) {
        const UnsetValue value = unset_input(warp, instruction, lane);
        for (const Slot output : instruction.outputs) unset.mark(output.offset, lane, value);
    }
    for (const Slot output : instruction.outputs) unset.clear(output.offset, passing & ~result);
}

void demand_value(Warp& warp, const Instruction& instruction, uint32_t slot, Lanes lanes) {
    lanes &= warp.frame->unset.lanes_of(slot);
    if (lanes == 0 || warp.is_in_library(instruction)) return;

    const UnsetValue& value = warp.frame->unset.at(slot, first_lane(lanes));
    const AsThread thread(warp, lanes);
    report_unset_use(value.used_at != 0 ? value.used_at : warp.site_of(instruction), value.read);
}

void demand_memory(Warp& warp, const Instruction& instruction, int lane, uintptr_t address, size_t bytes) {
    if (!unset::has_unset(address, bytes) || unset::mark_of(address) == 0 || warp.is_in_library(instruction)) return;

    const SiteId site = warp.site_of(instruction);
    const AsThread thread(warp, lane_bit(lane));
    report_unset_use(site, {address, site, static_cast<uint16_t>(bytes), unset::mark_of(address)});
}

}  // namespace warpwise::emulator::ptx
