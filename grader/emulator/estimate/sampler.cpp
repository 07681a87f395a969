// The sampler's timing of instructions and loops. sampler_memory.cpp has that of accesses.

#include "emulator/estimate/sampler.h"

#include <utility>

#include "emulator/execution/kernels.h"

namespace warpwise::emulator::estimate {
namespace {

using ptx::Flow;
using ptx::Instruction;
using ptx::Lanes;
using ptx::Warp;

/// About three seconds' worth.
constexpr uint64_t most_work_in_block = 60'000'000;

/// A loop that finds nothing new so many times running is waiting for a block that is not being run.
constexpr unsigned most_idle_turns = 8;

}  // namespace

Sampler::Sampler(ptx::Launch& launch, const DeviceState& device, const Occupancy& occupancy, Method method)
    : caches(device, occupancy, shared_bytes_in_use()),
      atomics(device.card),
      launch_(launch),
      device_(device),
      card_(device.card),
      method_(method),
      warps_(static_cast<size_t>(occupancy.warps_per_block)) {}

BlockTime Sampler::run(uint64_t index, bool is_measured, bool is_long_ago) {
    Usage before{};
    for (const PlanStep* step : steps()) before += step->usage;

    is_measured_ = is_measured;
    barrier_times_.clear();
    for (WarpState& state : warps_) state = {};
    caches.begin_block(is_measured, is_long_ago);

    ptx::probe = this;
    block_.start(launch_, index);
    while (block_.run(most_work_in_block) != ptx::Block::Outcome::finished) {
        if (block_.steps <= most_work_in_block) continue;
        work_ += block_.steps;
        throw Failure::too_long;
    }
    work_ += block_.steps;
    caches.end_block();
    if (is_measured && atomics) atomics->end_block();

    BlockTime time;
    double most_busy = 0;
    for (const WarpState& state : warps_) {
        time.cycles = std::max(time.cycles, state.clock);
        most_busy = std::max(most_busy, state.busy);
        time.mean_waiting_cycles += (state.clock - state.busy) / static_cast<double>(warps_.size());
    }
    time.waiting_cycles = time.cycles - most_busy;
    for (const PlanStep* step : steps()) time.usage += step->usage;
    for (size_t i = 0; i < before.size(); ++i) time.usage[i] -= before[i];
    return time;
}

void Sampler::forget_counts() {
    caches.forget_counts();
    atomics.emplace(card_);
    for (auto& [code, plan] : plans_) {
        for (PlanStep& step : plan.steps) step.usage = {};
    }
}

std::vector<const PlanStep*> Sampler::steps() const {
    std::vector<const PlanStep*> all;
    for (const auto& [code, plan] : plans_) {
        for (const PlanStep& step : plan.steps) {
            if (step.usage[executions] != 0) all.push_back(&step);
        }
    }
    return all;
}

Sampler::Call& Sampler::call_of(WarpState& state, const ptx::Frame& frame) {
    if (state.calls.size() <= frame.depth) state.calls.resize(frame.depth + 1);
    Call& call = state.calls[frame.depth];
    if (call.plan == nullptr || &call.plan->code != frame.code) {
        call.plan = &plans_.try_emplace(frame.code, *frame.code, card_).first->second;
        call.registers.assign(frame.code->register_bytes / ptx::Slot::row_bytes, {});
        call.loops.assign(call.plan->loops.size(), {});
    }
    return call;
}

void Sampler::wait_for(WarpState& state, const Value& value) const {
    if (value.ready <= state.clock) return;
    if (value.maker != nullptr) value.maker->usage[stall_cycles] += weight_of(state) * (value.ready - state.clock);
    state.clock = value.ready;
}

void Sampler::before(Warp& warp, const Instruction& instruction, Lanes lanes) {
    WarpState& state = warps_[warp.index];
    if (state.instruction != nullptr && state.instruction->flow == Flow::barrier && instruction.flow != Flow::barrier) {
        const size_t barrier = std::min(state.barriers_passed++, barrier_times_.size() - 1);
        state.clock = std::max(state.clock, barrier_times_[barrier]);
        wait_for(state, {state.clock + card_.barrier_latency, state.step});
        state.stretch_start = state.clock;
    }

    Call& call = call_of(state, *warp.frame);
    PlanStep& step = call.plan->steps[&instruction - warp.frame->code->instructions.data()];
    state.call = &call;
    state.step = &step;
    state.instruction = &instruction;
    ++block_.steps;
    if (step.heads_loop >= 0) begin_turn(warp, state, lanes);
    if (instruction.flow == Flow::branch && method_.ends_waits) end_wait(warp, state);

    Value latest{state.stretch_start};
    for (const uint32_t row : step.reads) {
        if (call.registers[row].ready > latest.ready) latest = call.registers[row];
    }
    state.start = latest.ready;

    // What is folded away passes its inputs on, and keeps nobody waiting.
    const InstructionCost& cost = step.cost;
    const Value result{state.start + cost.latency, cost.slots == 0 ? latest.maker : &step};
    for (const uint32_t row : step.writes) call.registers[row] = result;
    if (cost.slots != 0) wait_for(state, latest);

    const double weight = weight_of(state);
    if (step.usage[executions] == 0)
        step.line = site_of_line(*warp.frame->code, instruction.position, site_of_call(*warp.frame));
    step.usage[executions] += weight;
    step.usage[active_lanes] += weight * std::popcount(lanes);
    step.usage[issue_cycles] += weight * cost.slots;
    step.usage[cost.unit] += weight * cost.unit_cycles;

    state.clock += cost.slots;
    state.busy += cost.slots;
    if (instruction.family == ptx::Family::control) take_control(state);
    if (step.ends_stretch) state.stretch_start = state.clock;
}

/// Branches, barriers, fences, and the waits for asynchronous copies.
void Sampler::take_control(WarpState& state) {
    const Instruction& instruction = *state.instruction;
    const std::string_view opcode = opcode_of(instruction);

    if (instruction.flow == Flow::barrier) {
        has_barriers_ = true;
        barrier_times_.resize(std::max(barrier_times_.size(), state.barriers_passed + 1));
        barrier_times_[state.barriers_passed] = std::max(barrier_times_[state.barriers_passed], state.clock);
    } else if (state.step->ends_stretch) {
        // The card's figure is for a whole turn of an empty loop, which also counts and compares.
        const double latency = card_.branch_latency - card_.single.latency - card_.logic.latency;
        wait_for(state, {state.clock + state.step->branch_share * latency, state.step});
    } else if ((opcode == "membar" || opcode == "fence") && !instruction.semantics.is_for_block) {
        wait_for(state, {state.clock + card_.fence_latency, state.step});
        state.stretch_start = state.clock;
    } else if (opcode == "cp") {
        const bool commits = has_modifier(instruction, "commit_group");
        if (commits || has_modifier(instruction, "wait_all")) state.copy_groups.emplace_back();
        for (; !commits && state.copy_groups.size() > instruction.immediate + 1; state.copy_groups.pop_front())
            wait_for(state, state.copy_groups.front());
    }
}

void Sampler::begin_turn(Warp& warp, WarpState& state, Lanes lanes) {
    const Loop& loop = state.call->plan->loops[state.step->heads_loop];
    LoopState& turns = state.call->loops[state.step->heads_loop];
    doubts_.polls |= loop.polls;
    caches.begin_turn(warp.index);

    // By now the other warps have finished their windows too, so their counts do not suffer from it.
    caches.grow_older(std::exchange(state.skipped_lines, 0));
    if (!method_.skips_turns) return;

    const LoopSkipper::Event event = turns.skipper.begin_turn(warp, loop, lanes);
    if (event == LoopSkipper::Event::window_begins) {
        turns.clock = state.clock;
        turns.busy = state.busy;
        turns.lines = state.lines;
        turns.weight = state.weight;
        state.weight *= turns.skipper.weight();
        doubts_.guesses |= turns.skipper.is_guess();
    } else if (event == LoopSkipper::Event::window_ends) {
        const double more = turns.skipper.weight() - 1;
        state.stretch_start = state.clock += more * (state.clock - turns.clock);
        state.busy += more * (state.busy - turns.busy);
        state.skipped_lines = more * (state.lines - turns.lines);
        state.lines += state.skipped_lines;
        state.weight = turns.weight;
    }
}

/// Makes the running branch leave any loop in which the warp is waiting.
void Sampler::end_wait(Warp& warp, const WarpState& state) {
    const Instruction& branch = *state.instruction;
    const Plan& plan = *state.call->plan;
    if (branch.edges.size() != 2 || !branch.inputs.empty()) return;

    for (size_t i = 0; i < plan.loops.size(); ++i) {
        const Loop& loop = plan.loops[i];
        if (state.call->loops[i].idle_turns == 0 || !loop.holds(state.step->rank) || !leaves(plan, branch, loop))
            continue;
        const bool stays_if_taken =
            loop.holds(plan.steps[branch.edges.front().to - plan.code.instructions.data()].rank);
        warp.write_predicate(branch.guard, (stays_if_taken ? 0 : ptx::all_lanes) ^ branch.guard_flip, ptx::all_lanes);
    }
}

void Sampler::follow(Warp& warp, const ptx::Edge& edge) {
    WarpState& state = warps_[warp.index];
    Call& call = *state.call;
    const PlanStep& next = call.plan->steps[edge.to - call.plan->code.instructions.data()];

    for (size_t i = 0; i < call.loops.size(); ++i) {
        const Loop& loop = call.plan->loops[i];
        LoopState& turns = call.loops[i];
        const bool was_inside = loop.holds(state.step->rank);
        if (was_inside == loop.holds(next.rank)) continue;

        if (turns.skipper.is_in_window()) state.weight = turns.weight;
        was_inside ? turns.skipper.restart() : turns.skipper.enter();
        turns.idle_turns = 0;
    }

    if (!edge.is_backward || !warp.has_polled_again || !call.plan->loops[next.heads_loop].polls) return;
    if (++call.loops[next.heads_loop].idle_turns > most_idle_turns) throw Failure::waits;
}

}  // namespace warpwise::emulator::estimate
