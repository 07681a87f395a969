#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "emulator/estimate/atomics.h"
#include "emulator/estimate/skipping.h"
#include "emulator/ptx/block.h"
#include "emulator/ptx/probe.h"

namespace warpwise::emulator::estimate {

/// Why a launch has no estimate. It is thrown.
enum class Failure { none, faults, too_long, waits, stale_data };

/// What makes an estimate less sure.
struct Doubts {
    bool guesses = false;  ///< at a branch, or at the length of a loop
    bool polls = false;    ///< blocks wait for each other, or try again after each other
};

/// One block, with the SM to itself.
struct BlockTime {
    double cycles = 0;
    double waiting_cycles = 0;       ///< of those, the ones in which its busiest warp has nothing to issue
    double mean_waiting_cycles = 0;  ///< the same for its average warp, which may end sooner
    Usage usage{};
};

/// Runs single blocks of a launch, counts what they need, and times each warp's chain of dependent instructions.
///
/// A warp issues in order. But ptxas moves loads as early as it can, so within a stretch of code without a real branch, an
/// instruction is taken to start as soon as its inputs are there.
class Sampler : public ptx::Probe {
public:
    struct Method {
        bool skips_turns = true;
        bool ends_waits = false;  ///< a loop that waits for another block is left, where it would be Failure::waits
    };

    Sampler(ptx::Launch& launch, const DeviceState& device, const Occupancy& occupancy, Method method);

    /// A block that is not measured only leaves its mark on the caches.
    BlockTime run(uint64_t index, bool is_measured, bool is_long_ago = false);

    /// Begins the counts again.
    void forget_counts();

    /// What has been counted, for each instruction.
    std::vector<const PlanStep*> steps() const;

    uint64_t work() const { return work_; }
    bool has_barriers() const { return has_barriers_; }
    const Doubts& doubts() const { return doubts_; }
    const std::set<const Allocation*>& written() const { return written_; }

    Caches caches;
    std::optional<Atomics> atomics;

private:
    struct Value {
        double ready = 0;
        PlanStep* maker = nullptr;
    };

    struct LoopState {
        LoopSkipper skipper;
        double clock = 0, busy = 0, lines = 0, weight = 0;  ///< the warp's, as the second window began
        unsigned idle_turns = 0;
    };

    struct Call {
        Plan* plan = nullptr;
        std::vector<Value> registers;
        std::vector<LoopState> loops;
    };

    struct WarpState {
        double clock = 0;          ///< when it can issue next
        double busy = 0;           ///< the cycles for which it has been issuing
        double stretch_start = 0;  ///< nothing starts before this
        double weight = 1;         ///< for how many instructions each stands
        double lines = 0, skipped_lines = 0;
        double last_store[2] = {};  ///< to global memory, and to shared
        size_t barriers_passed = 0;
        std::deque<Value> copy_groups{Value{}};  ///< of cp.async; the last is still open
        std::deque<Call> calls;                  ///< by depth

        // The running instruction.
        Call* call = nullptr;
        PlanStep* step = nullptr;
        const ptx::Instruction* instruction = nullptr;
        double start = 0;
    };

    void before(ptx::Warp& warp, const ptx::Instruction& instruction, ptx::Lanes lanes) override;
    void access(ptx::Warp& warp, const Allocation* allocation, const Request& request) override;
    void follow(ptx::Warp& warp, const ptx::Edge& edge) override;

    Call& call_of(WarpState& state, const ptx::Frame& frame);
    void begin_turn(ptx::Warp& warp, WarpState& state, ptx::Lanes lanes);
    void end_wait(ptx::Warp& warp, const WarpState& state);
    void wait_for(WarpState& state, const Value& value) const;
    void take_control(WarpState& state);
    double access_shared(WarpState& state, const Request& request, Usage& usage);
    double access_global(WarpState& state, const Allocation& allocation, const Request& request, Usage& usage);
    double weight_of(const WarpState& state) const { return is_measured_ ? state.weight : 0; }

    ptx::Launch& launch_;
    const DeviceState& device_;
    const Card& card_;
    const Method method_;

    ptx::Block block_;
    std::map<const ptx::Code*, Plan> plans_;
    std::vector<WarpState> warps_;
    std::vector<double> barrier_times_;             ///< when the last warp came to each
    std::pair<uint64_t, unsigned> last_contested_;  ///< a word of shared memory, and the warp that last added to it
    bool is_measured_ = false;
    bool has_barriers_ = false;
    uint64_t work_ = 0;
    Doubts doubts_;
    std::set<const Allocation*> written_;
};

}  // namespace warpwise::emulator::estimate
