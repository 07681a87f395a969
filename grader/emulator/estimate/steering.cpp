// Finds the loads whose values decide what a kernel does. It works backwards from addresses and branches.

#include <algorithm>

#include "emulator/estimate/plan.h"

namespace warpwise::emulator::estimate {
namespace {

using ptx::Instruction;
using ptx::StateSpace;

bool is_blocks_own(const Instruction& instruction) {
    return instruction.address.space == StateSpace::shared || instruction.address.space == StateSpace::local;
}

Steering steering_of_branch(const Plan& plan, size_t branch) {
    const bool ends_loop = std::ranges::any_of(plan.loops, [&](const Loop& loop) {
        return loop.holds(plan.steps[branch].rank) && leaves(plan, plan.code.instructions[branch], loop);
    });
    return ends_loop ? Steering::addresses_or_loops : Steering::branches;
}

}  // namespace

void find_steering(Plan& plan) {
    std::vector<Steering> by_register(plan.code.register_bytes / ptx::Slot::row_bytes);

    // Shared and local memory count as one variable. What a called function does with its arguments is not followed.
    Steering of_own_memory = plan.code.has_calls ? Steering::branches : Steering::none;

    bool has_changed = true;
    const auto raise = [&](Steering& known, Steering found) {
        has_changed |= found > known;
        known = std::max(known, found);
    };

    while (has_changed) {
        has_changed = false;
        for (size_t i = plan.steps.size(); i-- > 0;) {
            const Instruction& instruction = plan.code.instructions[i];
            PlanStep& step = plan.steps[i];

            if (instruction.flow == ptx::Flow::branch) raise(step.steering, steering_of_branch(plan, i));
            for (const uint32_t row : step.writes) raise(step.steering, by_register[row]);
            if (is_blocks_own(instruction) && !step.writes.empty()) raise(of_own_memory, step.steering);

            const bool stores = is_blocks_own(instruction) && !instruction.inputs.empty();
            for (const uint32_t row : step.reads) raise(by_register[row], stores ? of_own_memory : step.steering);
            if (is_register(instruction.address.base) && instruction.address.space != StateSpace::local)
                raise(by_register[row_of(instruction.address.base)], Steering::addresses_or_loops);
        }
    }
}

}  // namespace warpwise::emulator::estimate
