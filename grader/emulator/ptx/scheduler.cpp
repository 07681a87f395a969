#include "emulator/ptx/scheduler.h"

#include <tuple>

#include "emulator/diagnostics.h"
#include "emulator/dry_run.h"
#include "emulator/ptx/block.h"
#include "emulator/ptx/calls.h"
#include "emulator/ptx/probe.h"
#include "emulator/ptx/warp_calls.h"
#include "emulator/words.h"

namespace warpwise::emulator::ptx {
namespace {

using State = Path::State;

constexpr int loops_per_turn = 1024;
constexpr int loops_per_dry_turn = 8;

/// A dry run's budget is in the source engine's steps, each of which is about so many instructions.
constexpr uint32_t instructions_per_step = 8;

/// Removes the path that goes next, and any that has come to the same place, and returns them as one.
std::optional<Path> take_next_path(std::vector<Path>& paths) {
    const auto key = [](const Path& path) { return std::tuple(~path.frame->depth, path.rank, path.next); };
    const Path* best = nullptr;
    for (const Path& path : paths) {
        if (path.state == State::ready && (best == nullptr || key(path) < key(*best))) best = &path;
    }
    if (best == nullptr) return std::nullopt;

    Path taken = *best;
    std::erase_if(paths, [&](const Path& path) {
        const bool joins = path.state == State::ready && path.frame == taken.frame && path.next == taken.next;
        if (joins) taken.lanes |= path.lanes;
        return joins;
    });
    return taken;
}

class WarpTurn {
public:
    explicit WarpTurn(Warp& warp) : warp_(warp), loops_left_(is_dry_run ? loops_per_dry_turn : loops_per_turn) {
        if (probe != nullptr) loops_left_ = 1;  // so that the warps meet the caches side by side, as on a GPU
    }

    TurnEnd run() {
        warp_.has_polled = warp_.has_polled_again = false;
        for (Path& path : warp_.paths) {
            if (path.state == State::polling) path.state = State::ready;
        }

        TurnEnd end = TurnEnd::stuck;
        while (loops_left_ > 0) {
            const std::optional<Path> path = take_next_path(warp_.paths);
            if (!path) break;
            end = TurnEnd::worked;
            warp_.is_watched ? run_path<true>(*path) : run_path<false>(*path);
        }
        if (is_polling_) return TurnEnd::polling;
        if (loops_left_ == 0 && warp_.is_checked) warp_.block->launch().idle_polls = 0;
        return end;
    }

private:
    /// Until the lanes part, or wait, or may have caught up with others.
    template <bool is_watched>
    void run_path(Path path) {
        Warp& warp = warp_;
        warp.enter(*path.frame);
        for (const Instruction* next = path.next;;) {
            const Instruction& instruction = *next++;
            if (is_watched && !warp.is_checked) probe->before(warp, instruction, path.lanes);
            const Lanes passing = path.lanes & (warp.predicate(instruction.guard) ^ instruction.guard_flip);
            if (is_watched && path.frame->unset.any()) follow_unset(warp, instruction, path.lanes, passing);

            if (instruction.flow == Flow::next) {
                if (passing != 0) instruction.run(warp, instruction, passing);
            } else if (instruction.flow == Flow::branch && instruction.inputs.empty() &&
                       (passing == path.lanes || passing == 0)) {
                // The lanes stay together, and if there are no others, simply go on.
                follow(path, passing != 0 ? instruction.edges.front() : instruction.edges.back());
                if (!warp.paths.empty() || path.state != State::ready || loops_left_ == 0) return keep(path);
                next = path.next;
            } else if (instruction.flow != Flow::warp_call || !call_at_once(warp, instruction, passing)) {
                path.next = &instruction;
                return change_course(path, passing);
            }
        }
    }

    __attribute__((always_inline)) void follow(Path& path, const Edge& edge) {
        path.next = edge.to;
        path.rank = edge.rank;
        if (warp_.is_watched)
            warp_.is_checked ? count_step(warp_, *path.frame, edge.block, path.lanes) : probe->follow(warp_, edge);
        if (!edge.is_backward) return;

        if (edge.is_endless) report_empty_loop(*edge.to, path.lanes);
        loops_left_ = std::max(loops_left_ - 1, 0);
        if (std::exchange(warp_.has_polled_again, false) || (loops_left_ == 0 && warp_.has_polled)) {
            path.state = State::polling;
            is_polling_ = true;
            loops_left_ = std::max(loops_left_, 1);  // the others must get their turn
        }
    }

    /// Member by member: to copy it whole just after one has changed would stall the processor.
    __attribute__((always_inline)) void keep(const Path& path) {
        Path& kept = warp_.paths.emplace_back();
        kept.next = path.next;
        kept.frame = path.frame;
        kept.lanes = path.lanes;
        kept.rank = path.rank;
        kept.state = path.state;
        kept.barrier = path.barrier;
    }

    void add_path(const Path& from, const Edge& edge, Lanes lanes) {
        if (lanes == 0) return;
        Path path{.frame = from.frame, .lanes = lanes};
        follow(path, edge);
        keep(path);
    }

    __attribute__((always_inline)) void change_course(Path& path, Lanes passing) {
        const Instruction& instruction = *path.next;

        // The lanes whose guard is false go straight on.
        const Lanes others = path.lanes & ~passing;
        if (others != 0 && instruction.edges.empty())
            warp_.paths.push_back({&instruction + 1, path.frame, others, path.rank});
        if (others != 0 && !instruction.edges.empty()) add_path(path, instruction.edges.back(), others);
        if (passing == 0) return;

        path.lanes = passing;
        switch (instruction.flow) {
            case Flow::branch: return branch(path);
            case Flow::call: warp_.rank = path.rank; return instruction.run(warp_, instruction, passing);
            case Flow::leave: return path.frame->caller != nullptr ? leave_function(warp_, passing) : exit(passing);
            case Flow::exit: return exit(passing);
            case Flow::barrier: return arrive(path);
            case Flow::warp_call:
                path.state = State::at_warp_call;
                keep(path);
                return complete_warp_calls(warp_);
            case Flow::next: return;
        }
    }

    void branch(const Path& path) {
        const Instruction& instruction = *path.next;
        if (instruction.inputs.empty()) return add_path(path, instruction.edges.front(), path.lanes);

        const uint32_t* const choices = warp_.row<uint32_t>(instruction.a);
        for (Lanes rest = path.lanes; rest != 0;) {
            const uint32_t choice = choices[first_lane(rest)];
            const Lanes same = rest & lanes_where([&](unsigned lane) { return choices[lane] == choice; });
            add_path(path, instruction.edges[std::min<size_t>(choice, instruction.edges.size() - 1)], same);
            rest &= ~same;
        }
    }

    void exit(Lanes lanes) {
        warp_.live &= ~lanes;
        warp_.block->note_exit(warp_);
        if (!warp_.paths.empty()) complete_warp_calls(warp_);
    }

    __attribute__((always_inline)) void arrive(Path& path) {
        const Instruction& instruction = *path.next;
        const int lane = first_lane(path.lanes);
        const auto number = static_cast<uint8_t>(warp_.row<uint32_t>(instruction.a)[lane] % 16);
        const unsigned threads = warp_.row<uint32_t>(instruction.b)[lane];
        const Lanes true_lanes = warp_.predicate(instruction.c);
        if (warp_.is_checked) warp_.counts.end_round(path.lanes);

        const bool waits = static_cast<BarrierKind>(instruction.immediate) != BarrierKind::arrive;
        path.state = waits ? State::at_barrier : State::ready;
        path.next += waits ? 0 : 1;
        path.barrier = number;
        keep(path);

        // The last warp to arrive lets the first go on before it.
        if (waits && path.lanes == warp_.live) loops_left_ = -1;
        warp_.block->arrive(warp_, path.lanes, number, threads, true_lanes);
    }

    [[noreturn]] void report_empty_loop(const Instruction& instruction, Lanes lanes) {
        if (is_dry_run) pass_dry_run();  // it may be waiting for a block that is left out

        const AsThread thread(warp_, lanes);
        report({Kind::endless_loop, warp_.site_of(instruction),
                capitalised(running_name()) + " is in a loop that can never end: nothing in it changes its condition.",
                "The compiler reads a plain variable once, and keeps it. To wait for another thread, use an atomic. To "
                "wait for other blocks, end the kernel and launch a second one."});
        throw Abort{cudaErrorLaunchTimeout};
    }

    Warp& warp_;
    int loops_left_;
    bool is_polling_ = false;
};

}  // namespace

TurnEnd run_turn(Warp& warp) { return WarpTurn(warp).run(); }

void count_step(Warp& warp, Frame& frame, uint32_t index, Lanes lanes) {
    Code& code = *frame.code;
    BasicBlock& block = code.blocks[index];
    if (block.runs++ == 0 && index == 0) warp.block->launch().counted_code.emplace_back(&code, site_of_call(frame));

    LaneCounts::add(warp.counts.steps, lanes);
    warp.block->steps += uint64_t{1 + (block.end - block.first) / instructions_per_step} * std::popcount(lanes);

    const Instruction& first = code.instructions[block.first];
    const SiteId site =
        frame.caller == nullptr && first.last_call == frame.site ? first.last_site : Warp::find_site(frame, first);
    notify(&Observer::request, Request{site, Step::branch, Space::device, 0, lanes, nullptr, warp.index});
}

}  // namespace warpwise::emulator::ptx
