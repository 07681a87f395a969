// The sampler's timing of accesses to memory.

#include "emulator/checkers/memory_model.h"
#include "emulator/estimate/sampler.h"

namespace warpwise::emulator::estimate {
namespace {

/// Following a lane through the caches takes about as long as so many instructions.
constexpr unsigned work_per_sector = 2;

/// A load from pinned host memory, there and back over the link.
constexpr double link_latency_us = 1.5;

bool is_integer_atomic(const ptx::Instruction& instruction) {
    return !has_modifier(instruction, "f32") && !has_modifier(instruction, "f64") &&
           !has_modifier(instruction, "noftz");
}

}  // namespace

void Sampler::access(ptx::Warp& warp, const Allocation* allocation, const Request& request) {
    WarpState& state = warps_[warp.index];
    const ptx::Instruction& instruction = *state.instruction;
    if (instruction.address.is_in_frame && allocation == nullptr && instruction.family != ptx::Family::memory) return;

    // A load cannot go before a store that might be to the same place.
    const bool is_shared = allocation != nullptr && allocation->space == Space::shared;
    double& last_store = state.last_store[is_shared ? 1 : 0];
    if (!has_modifier(instruction, "nc")) state.start = std::max(state.start, last_store);
    if (request.step != Step::load && allocation != nullptr) last_store = state.start;

    Usage& usage = state.step->usage;
    const double weight = weight_of(state);
    double arrival = state.start + card_.l1_latency;
    if (is_shared) {
        arrival = access_shared(state, request, usage);
    } else if (allocation == nullptr) {
        state.step->is_local = true;
        arrival = caches.access_local(request, warp.frame->local_end, state.start, weight, usage);
    } else if (allocation->space == Space::constant) {
        // One address is an operand of the instruction that uses it. More are served one after another.
        const double further = distinct_addresses(request) - 1;
        usage[l1_cycles] += weight * further * card_.constant_address_cycles;
        usage[conflict_cycles] += weight * further * card_.constant_address_cycles;
        usage[wavefronts] += weight * (further + 1);
        usage[requests] += weight;
    } else {
        arrival = access_global(state, *allocation, request, usage);
    }

    const Value result{arrival, state.step};
    for (const uint32_t row : state.step->writes) {
        if (arrival > state.call->registers[row].ready) state.call->registers[row] = result;
    }
    if (opcode_of(instruction) == "cp" && arrival > state.copy_groups.back().ready) state.copy_groups.back() = result;
}

double Sampler::access_shared(WarpState& state, const Request& request, Usage& usage) {
    const PlanStep& step = *state.step;
    const double weight = weight_of(state);

    Request made = request;
    const auto is_aligned = [&](unsigned lane) {
        return (request.addresses[lane] - step.joined_offset) % step.joined_bytes == 0;
    };
    if (step.joined_bytes != 0 && (request.lanes & ~ptx::lanes_where(is_aligned)) == 0) {
        made.bytes = step.joined_bytes;
        if (step.joined_offset != 0) {
            usage[issue_cycles] -= weight;
            state.clock -= 1;
            state.busy -= 1;
            return state.start + card_.shared_latency;
        }
    }

    const Cost passes = wavefronts_of(made);
    double cycles = passes.actual;
    double least_cycles = passes.ideal;
    if (request.step == Step::atomic) {
        // Only integers have atomics of their own there. For the rest, a loop tries until no other lane has interfered.
        const bool is_native = is_integer_atomic(*state.instruction) && request.bytes == sizeof(int);
        double retries = most_at_one_address(request) - 1;

        // Where all the warps want one word, each also fails for half of the others.
        const uint64_t word = retries + 1 == warp_size ? request.addresses[0] : 0;
        if (!is_native && word != 0 && word == last_contested_.first && request.warp != last_contested_.second)
            retries *= static_cast<double>(warps_.size() + 1) / 2;
        last_contested_ = {word, request.warp};
        least_cycles = is_native ? card_.shared_atomic_cycles : card_.shared_float_atomic_cycles;
        cycles = least_cycles * passes.actual +
                 retries * (is_native ? card_.shared_atomic_retry_cycles : card_.shared_float_atomic_retry_cycles);

        // Lanes that each add 1 to a word, and do not look at the result, are counted in one go.
        const ptx::Instruction& instruction = *state.instruction;
        const bool only_counts = is_native && has_modifier(instruction, "add") && !is_register(instruction.inputs[0]) &&
                                 (instruction.outputs.empty() || !instruction.outputs[0].is_used);
        if (only_counts) cycles = std::max<double>(least_cycles, passes.actual);
        usage[atomic_lanes] += weight * std::popcount(request.lanes);
    }

    usage[requests] += weight;
    usage[wavefronts] += weight * passes.actual;
    usage[l1_cycles] += weight * cycles;
    usage[conflict_cycles] += weight * (cycles - least_cycles);
    return state.start + card_.shared_latency + cycles - 1;
}

double Sampler::access_global(WarpState& state, const Allocation& allocation, const Request& request, Usage& usage) {
    const double weight = weight_of(state);
    PlanStep& step = *state.step;
    usage[requests] += weight;

    if (request.step != Step::load) {
        step.stores = true;
        written_.insert(&allocation);
    }
    if (request.step != Step::store && device_.stale.contains(&allocation)) {
        if (step.steering == Steering::addresses_or_loops) throw Failure::stale_data;
        doubts_.guesses |= step.steering == Steering::branches;
    }
    if (request.step == Step::atomic && is_measured_ && atomics) {
        const bool is_simple = is_integer_atomic(*state.instruction) && !has_modifier(*state.instruction, "cas") &&
                               !has_modifier(*state.instruction, "exch");
        atomics->add(request, is_simple, weight);
        usage[atomic_lanes] += weight * std::popcount(request.lanes);
    }

    const Cost sector_counts = sectors_of(request);
    block_.steps += uint64_t{work_per_sector} * sector_counts.actual;
    usage[sectors] += weight * sector_counts.actual;
    usage[ideal_sectors] += weight * sector_counts.ideal;
    if (allocation.space == Space::pinned) {
        constexpr double ns_per_us = 1000;
        usage[link_bytes] += weight * sector_counts.actual * sector_size;
        return state.start + link_latency_us * ns_per_us * card_.clock_ghz;
    }

    const double age = caches.age();
    const double arrival = caches.access(allocation, request, state.start, weight, usage);
    state.lines += caches.age() - age;
    return arrival;
}

}  // namespace warpwise::emulator::estimate
