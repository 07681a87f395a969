#include "emulator/ptx/warp.h"

#include "emulator/ptx/block.h"

namespace warpwise::emulator::ptx {
namespace {

/// Recursion would make chains of calls without end, so deeper calls than this share a site.
constexpr unsigned deepest_call = 12;

}  // namespace

void LaneCounts::end_round(Lanes lanes) {
    add(rounds, lanes);
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        most_shared_loads_in_round[lane] = std::max(most_shared_loads_in_round[lane], shared_loads_in_round[lane]);
        shared_loads_in_round[lane] &= (lanes & lane_bits[lane]) != 0 ? 0 : UINT32_MAX;
    }
}

ThreadTotals LaneCounts::totals() const {
    const auto most = [](const PerLane<uint32_t>& counts) {
        uint32_t largest = 0;
        for (const uint32_t count : counts) largest = std::max(largest, count);
        return largest;
    };
    ThreadTotals totals{
        .most_accesses = most(accesses),
        .most_steps = most(steps),
        .most_rounds = most(rounds),
        .most_shared_loads_in_round = std::max(most(most_shared_loads_in_round), most(shared_loads_in_round))};
    for (const uint32_t count : accesses) {
        totals.busy_threads += count > 0 ? 1 : 0;
        totals.accesses += count;
    }
    return totals;
}

void Warp::set_value(Slot slot, int lane, uint64_t value) const {
    if (slot.is_predicate()) {
        write_predicate(slot.offset, value != 0 ? all_lanes : 0, lane_bit(lane));
    } else if (slot.is_wide()) {
        row<uint64_t>(slot.offset)[lane] = value;
    } else {
        row<uint32_t>(slot.offset)[lane] = static_cast<uint32_t>(value);
    }
}

bool Warp::is_in_library(const Instruction& instruction) const {
    if (block->launch().is_librarys) return true;

    const Instruction* at = &instruction;
    for (const Frame* each = frame; each != nullptr; at = each->call, each = each->caller) {
        if (each->code->positions[at->position].is_in_library) return true;
    }
    return false;
}

SiteId Warp::find_site(Frame& frame, const Instruction& instruction) {
    instruction.last_call = site_of_call(frame);
    const SiteId line = site_of_line(*frame.code, instruction.position, instruction.last_call);
    instruction.last_site = sites.at(line, first_ptx_address + instruction.number);
    sites[instruction.last_site].is_block_scoped = instruction.semantics.is_for_block;
    return instruction.last_site;
}

SiteId site_of_line(const Code& code, uint32_t position, SiteId call) {
    if (position == 0) return call;
    const Position& line = code.positions[position];
    const SiteId outer = site_of_line(code, line.inlined_at, call);
    return line.address != 0 ? sites.at(outer, line.address) : outer;
}

SiteId site_of_call(Frame& frame) {
    if (frame.site != 0 || frame.caller == nullptr) return frame.site;
    const SiteId outer = site_of_call(*frame.caller);
    frame.site = frame.depth > deepest_call ? outer : site_of_line(*frame.caller->code, frame.call->position, outer);
    return frame.site;
}

Thread& thread_record(unsigned index) {
    static auto* const threads = [] {
        auto* all = new Thread[most_block_threads];
        for (unsigned i = 0; i < most_block_threads; ++i) all[i].index = i;
        return all;
    }();
    return threads[index];
}

AsThread::AsThread(const Warp& warp, Lanes lanes) : locks_(!warp.is_checked) {
    const Launch& launch = warp.block->launch();
    if (locks_) {
        engine_mutex.lock();
        launch.operation.running_block = warp.block->index();
    }
    current = &thread_record(warp.index * warp_size + first_lane(lanes));
    current->arguments = reinterpret_cast<uintptr_t>(launch.arguments.data());
}

AsThread::~AsThread() {
    current = outer_;
    if (locks_) engine_mutex.unlock();
}

}  // namespace warpwise::emulator::ptx
