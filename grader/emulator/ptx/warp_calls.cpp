#include "emulator/ptx/warp_calls.h"

#include "emulator/execution/divergence.h"

namespace warpwise::emulator::ptx {
namespace {

/// Of the running frame.
Lanes lanes_awaited(const Warp& warp, const Instruction& instruction, Lanes lanes) {
    const Lanes* const masks = warp.row<Lanes>(instruction.inputs.back().offset);
    Lanes awaited = 0;
    for (unsigned lane = 0; lane < warp_size; ++lane) awaited |= (lanes & lane_bits[lane]) != 0 ? masks[lane] : 0;

    const Lanes left_out = lanes & lanes_where([&](unsigned lane) { return (masks[lane] & lane_bits[lane]) == 0; });
    if (left_out != 0) {
        const AsThread thread(warp, left_out);
        check_own_lane(*current, warp.site_of(instruction), masks[first_lane(left_out)]);
    }
    return awaited & warp.live;
}

void bring(Exchange& exchange, const Warp& warp, const Instruction& instruction, Lanes lanes) {
    const Slot brought = instruction.inputs.front();
    if (lanes == all_lanes && !brought.is_wide() && !brought.is_predicate()) {
        std::copy_n(warp.row<uint32_t>(brought.offset), warp_size, exchange.values.begin());
    } else {
        for (const int lane : LanesOf(lanes)) exchange.values[lane] = warp.value(brought, lane);
    }
    exchange.lanes |= lanes;

    const Lanes unset = warp.frame->unset.lanes_of(brought.offset) & lanes;
    for (const int lane : LanesOf(unset)) exchange.unset_values[lane] = warp.frame->unset.at(brought.offset, lane);
    exchange.unset |= unset;
}

Exchange& empty_exchange(Warp& warp) {
    static thread_local Exchange exchange;
    exchange.lanes = exchange.unset = 0;
    warp.exchange = &exchange;
    return exchange;
}

void finish(Warp& warp, const Instruction& instruction, Lanes lanes) {
    if (warp.is_checked) warp.counts.end_round(lanes);
    instruction.run(warp, instruction, lanes);
}

/// The lanes that make the call with this path, or 0 if some are not there yet.
Lanes company_of(Warp& warp, const Path& first) {
    Lanes present = 0;
    for (Lanes awaited = first.lanes; awaited != present;) {
        const auto is_awaited = [&](const Path& path) { return (path.lanes & awaited & ~present) != 0; };
        const auto path = std::ranges::find_if(warp.paths, is_awaited);
        if (path == warp.paths.end() || path->state != Path::State::at_warp_call ||
            path->next->warp_call != first.next->warp_call)
            return 0;

        warp.enter(*path->frame);
        present |= path->lanes;
        awaited |= path->lanes | lanes_awaited(warp, *path->next, path->lanes);
    }
    return present;
}

void join_waiting_paths(std::vector<Path>& paths) {
    for (Path& path : paths) {
        for (Path* other = paths.data(); other != &path && path.state == Path::State::at_warp_call; ++other) {
            if (other->state == path.state && other->next == path.next && other->frame == path.frame)
                other->lanes |= std::exchange(path.lanes, 0);
        }
    }
    std::erase_if(paths, [](const Path& path) { return path.lanes == 0; });
}

}  // namespace

bool call_at_once(Warp& warp, const Instruction& instruction, Lanes lanes) {
    if (lanes == 0) return true;
    if (lanes_awaited(warp, instruction, lanes) != lanes) return false;

    bring(empty_exchange(warp), warp, instruction, lanes);
    finish(warp, instruction, lanes);
    return true;
}

void complete_warp_calls(Warp& warp) {
    join_waiting_paths(warp.paths);
    for (const Path& first : warp.paths) {
        const Lanes company = first.state == Path::State::at_warp_call ? company_of(warp, first) : 0;
        if (company == 0) continue;

        // All bring their values before any is given its result.
        Exchange& exchange = empty_exchange(warp);
        for (const Path& path : warp.paths) {
            warp.enter(*path.frame);
            if ((path.lanes & company) != 0) bring(exchange, warp, *path.next, path.lanes);
        }
        for (Path& path : warp.paths) {
            if ((path.lanes & company) == 0) continue;
            warp.enter(*path.frame);
            finish(warp, *path.next++, path.lanes);
            path.state = Path::State::ready;
        }
    }
}

}  // namespace warpwise::emulator::ptx
