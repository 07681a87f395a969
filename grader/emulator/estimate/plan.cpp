#include "emulator/estimate/plan.h"

#include <algorithm>
#include <map>

namespace warpwise::emulator::estimate {
namespace {

using ptx::Flow;
using ptx::Instruction;
using ptx::Slot;

/// ptxas gives up to about so many instructions a predicate, in place of a branch around them.
constexpr double most_predicated_slots = 12;

PlanStep step_for(const Instruction& instruction, const Card& card) {
    PlanStep step{.cost = cost_of(instruction, card)};
    std::vector<Slot> inputs = instruction.inputs;
    inputs.insert(inputs.end(), {instruction.address.base, Slot{instruction.guard, 1}});
    for (const Slot input : inputs) {
        if (is_register(input)) step.reads.push_back(row_of(input));
    }
    for (const Slot output : instruction.outputs) step.writes.push_back(row_of(output));
    return step;
}

bool is_predicated(const Plan& plan, size_t branch) {
    const std::vector<Instruction>& instructions = plan.code.instructions;
    const auto target = static_cast<size_t>(instructions[branch].edges.front().to - instructions.data());
    if (target <= branch || !instructions[branch].inputs.empty()) return false;

    double slots = 0;
    for (size_t i = branch + 1; i < target; ++i) {
        const Flow flow = instructions[i].flow;
        if (plan.steps[i].heads_loop >= 0 || flow == Flow::barrier || flow == Flow::call) return false;
        slots += plan.steps[i].cost.slots;
    }
    return slots <= most_predicated_slots;
}

void find_stretches(Plan& plan) {
    for (size_t i = 0; i < plan.steps.size(); ++i) {
        const Flow flow = plan.code.instructions[i].flow;
        PlanStep& step = plan.steps[i];
        if (flow == Flow::branch && is_predicated(plan, i)) {
            step.cost.slots = 0;
        } else {
            step.ends_stretch = flow != Flow::next && flow != Flow::warp_call;
        }
    }
}

/// ptxas unrolls a short, straight, counted loop again, and so counts and branches less often than the PTX does.
void unroll_again(Plan& plan, const Loop& loop) {
    constexpr unsigned most_instructions = 24;
    constexpr double factor = 4;

    std::vector<size_t> body;
    for (size_t i = 0; i < plan.steps.size(); ++i) {
        if (loop.holds(plan.steps[i].rank)) body.push_back(i);
    }
    const auto is_plain = [&](size_t i) { return i == body.back() || plan.code.instructions[i].flow == Flow::next; };
    const auto is_counter = [&](uint32_t row) { return std::ranges::count(loop.counters, row, row_of) > 0; };
    if (body.size() > most_instructions || loop.exit_tests.size() != 1 || !std::ranges::all_of(body, is_plain)) return;

    const auto [a, b] = loop.exit_tests.front();
    if (!is_counter(row_of(a)) && !is_counter(row_of(b))) return;

    for (const size_t i : body) {
        PlanStep& step = plan.steps[i];
        const std::string_view opcode = opcode_of(plan.code.instructions[i]);
        const bool only_counts = (opcode == "add" || opcode == "setp") && std::ranges::any_of(step.reads, is_counter) &&
                                 (opcode == "setp" || is_counter(step.writes.front()));
        if (!only_counts && i != body.back()) continue;

        step.cost.slots /= factor;
        step.cost.unit_cycles /= factor;
        step.cost.latency /= factor;
        step.branch_share /= factor;
    }
}

/// `loads` are of single words, from one base register, by their offsets.
void join_neighbours(const std::map<uint64_t, PlanStep*>& loads) {
    constexpr unsigned word = 4;
    for (const auto& [offset, first] : loads) {
        for (const unsigned bytes : {4 * word, 2 * word}) {
            bool is_whole = offset % bytes == 0 && first->joined_bytes == 0;
            for (unsigned at = 0; at < bytes; at += word) is_whole = is_whole && loads.contains(offset + at);
            for (unsigned at = 0; at < bytes && is_whole; at += word) {
                loads.at(offset + at)->joined_bytes = bytes;
                loads.at(offset + at)->joined_offset = at;
            }
        }
    }
}

void join_shared_loads(Plan& plan) {
    std::map<uint32_t, std::map<uint64_t, PlanStep*>> loads;
    for (size_t i = 0; i < plan.steps.size(); ++i) {
        const Instruction& instruction = plan.code.instructions[i];
        const bool is_shared = instruction.address.space == ptx::StateSpace::shared;
        const bool loads_word = opcode_of(instruction) == "ld" && instruction.outputs.size() == 1 &&
                                instruction.name.ends_with("32") && instruction.semantics.is_plain();

        if (is_shared && loads_word) {
            loads[instruction.address.base.offset].emplace(instruction.address.offset, &plan.steps[i]);
        } else if (is_shared || instruction.flow != Flow::next) {
            for (const auto& [base, by_offset] : loads) join_neighbours(by_offset);
            loads.clear();
        }
    }
}

}  // namespace

Plan::Plan(const ptx::Code& code, const Card& card) : code(code) {
    for (const Instruction& instruction : code.instructions) steps.push_back(step_for(instruction, card));
    find_loops(*this);
    find_steering(*this);
    find_stretches(*this);
    for (const Loop& loop : loops) unroll_again(*this, loop);
    join_shared_loads(*this);
}

}  // namespace warpwise::emulator::estimate
