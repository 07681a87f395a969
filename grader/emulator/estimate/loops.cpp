// Finds a function's loops, what they count with, and what ends them.

#include <algorithm>
#include <map>
#include <set>

#include "emulator/estimate/plan.h"

namespace warpwise::emulator::estimate {
namespace {

using ptx::Edge;
using ptx::Instruction;
using ptx::Slot;

class LoopReader {
public:
    LoopReader(const Plan& plan, Loop& loop) : plan_(plan), loop_(loop) {
        for (size_t i = 0; i < plan.steps.size(); ++i) {
            if (!loop.holds(plan.steps[i].rank)) continue;
            body_.push_back(i);
            for (const uint32_t row : plan.steps[i].writes) writers_[row].push_back(i);
        }
    }

    void read() {
        loop_.instructions = body_.size();
        for (const size_t i : body_) {
            const Instruction& instruction = plan_.code.instructions[i];
            loop_.has_inner_loop |= plan_.steps[i].heads_loop >= 0 && plan_.steps[i].rank != loop_.first_rank;
            if (!leaves(plan_, instruction, loop_)) continue;

            for (const uint32_t row : plan_.steps[i].reads) {
                find_exit_tests(row);
                loop_.polls |= comes_from_poll(row);
            }
        }

        for (const auto& [row, writers] : writers_) {
            const Slot slot = plan_.code.instructions[writers.front()].outputs.front();
            std::set<uint32_t> seen;
            if (!slot.is_predicate() && only_counts(row, seen)) loop_.counters.push_back(slot);
        }
    }

private:
    std::vector<size_t> writers_of(uint32_t row) const {
        return writers_.contains(row) ? writers_.at(row) : std::vector<size_t>{};
    }

    void find_exit_tests(uint32_t predicate) {
        if (!tested_.insert(predicate).second) return;
        for (const size_t i : writers_of(predicate)) {
            const Instruction& instruction = plan_.code.instructions[i];
            if (opcode_of(instruction) == "setp" && instruction.family == ptx::Family::integer) {
                loop_.exit_tests.emplace_back(instruction.inputs[0], instruction.inputs[1]);
            } else if (std::ranges::all_of(instruction.inputs, &Slot::is_predicate)) {
                for (const uint32_t row : plan_.steps[i].reads) find_exit_tests(row);
            } else {
                loop_.has_other_exit = true;
            }
        }
    }

    bool comes_from_poll(uint32_t row) {
        if (!traced_.insert(row).second) return false;
        return std::ranges::any_of(writers_of(row), [&](size_t i) {
            const Instruction& instruction = plan_.code.instructions[i];
            if (instruction.family == ptx::Family::memory)
                return !instruction.semantics.is_plain() && instruction.address.space != ptx::StateSpace::shared;
            return std::ranges::any_of(plan_.steps[i].reads, [&](uint32_t input) { return comes_from_poll(input); });
        });
    }

    /// Whether its value comes from sums of others of its kind, and of what the loop leaves alone.
    bool only_counts(uint32_t row, std::set<uint32_t>& seen) const {
        if (!seen.insert(row).second) return true;
        return std::ranges::all_of(writers_of(row), [&](size_t i) {
            const Instruction& instruction = plan_.code.instructions[i];
            const std::string_view opcode = opcode_of(instruction);
            const bool is_real = has_modifier(instruction, "f32") || has_modifier(instruction, "f64");
            const bool is_linear = opcode == "add" || opcode == "sub" || opcode == "mov" || opcode == "cvt" ||
                                   opcode == "mul" || opcode == "mad" || opcode == "shl" || opcode == "cvta";
            return is_linear && !is_real && instruction.outputs.size() == 1 &&
                   std::ranges::all_of(plan_.steps[i].reads, [&](uint32_t input) { return only_counts(input, seen); });
        });
    }

    const Plan& plan_;
    Loop& loop_;
    std::vector<size_t> body_;
    std::map<uint32_t, std::vector<size_t>> writers_;  ///< by register
    std::set<uint32_t> tested_, traced_;
};

}  // namespace

bool leaves(const Plan& plan, const Instruction& branch, const Loop& loop) {
    return std::ranges::any_of(branch.edges, [&](const Edge& edge) {
        return !loop.holds(plan.steps[edge.to - plan.code.instructions.data()].rank);
    });
}

void find_loops(Plan& plan) {
    const ptx::Code& code = plan.code;
    std::map<uint32_t, uint32_t> end_ranks;  // by the first instruction of each loop
    for (const Instruction& instruction : code.instructions) {
        for (const Edge& edge : instruction.edges) {
            const ptx::BasicBlock& block = code.blocks[edge.block];
            if (edge.is_backward) end_ranks[block.first] = edge.rank;
            for (uint32_t i = block.first; i < block.end && !edge.is_backward; ++i) plan.steps[i].rank = edge.rank;
        }
    }

    for (const auto& [head, end_rank] : end_ranks) {
        plan.steps[head].heads_loop = static_cast<int>(plan.loops.size());
        plan.loops.push_back({.first_rank = plan.steps[head].rank, .end_rank = end_rank});
    }
    for (Loop& loop : plan.loops) LoopReader(plan, loop).read();
}

}  // namespace warpwise::emulator::estimate
