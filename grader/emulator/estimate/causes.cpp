// Puts into words what holds a launch back, and finds the line that is most to blame.

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "emulator/estimate/launch_time.h"

namespace warpwise::emulator::estimate {
namespace {

/// A cost is blamed on how an access is laid out once it is so many times what it need be.
constexpr double wasteful = 1.5;

class Explainer {
public:
    Explainer(const Sample& sample, const LaunchTime& time, const Operation& launch, const Card& card)
        : sample_(sample), usage_(sample.mean.usage), time_(time), launch_(launch), card_(card) {}

    Cause explain() {
        const Occupancy& occupancy = sample_.occupancy;
        const bool is_for_whole_card = time_.limit == Limit::memory || time_.limit == Limit::atomics;
        if (time_.seconds.likely < 2e-6 * card_.empty_kernel_us) {
            return at_launch(Limit::launches, " is so short that starting it takes longer than its work");
        }
        if (!is_for_whole_card && 2 * occupancy.blocks <= card_.multiprocessors) {
            return at_launch(Limit::few_blocks, " has " + about(occupancy.blocks) +
                                                    (occupancy.blocks == 1 ? " block" : " blocks") + ", so " +
                                                    about(card_.multiprocessors - occupancy.blocks) + " of the " +
                                                    about(card_.multiprocessors) + " SMs have nothing to do");
        }

        switch (time_.limit) {
            case Limit::memory: return on_memory();
            case Limit::l2: return on_l2();
            case Limit::l1: return on_l1();
            case Limit::atomics: return on_atomics();
            case Limit::latency: return on_latency();
            case Limit::issue: return on_issue();
            case Limit::integer_unit:
                return on_unit(usage_[logic_cycles] > usage_[product_cycles] ? logic_cycles : product_cycles,
                               "the units for comparisons, bits, integer products and halves");
            case Limit::special_unit:
                return on_unit(special_cycles, "the units for roots, sines, exponentials and conversions");
            case Limit::double_unit: return on_unit(double_cycles, "the double-precision units");
            case Limit::tensor_unit: return on_unit(tensor_cycles, "the tensor cores");
            case Limit::link:
                blame(link_bytes);
                return cause(Limit::link, "the " + access() + " goes over the link, to the host's memory");
            default:
                return at_launch(Limit::block_starts, " has " + about(occupancy.blocks) +
                                                          " blocks, which end sooner than the card can start new ones");
        }
    }

private:
    /// Chooses the line that uses the most of it, and on that line the instruction that does.
    void blame(Resource resource) {
        std::map<SiteId, double> lines;
        for (const PlanStep* step : sample_.steps) lines[step->line] += step->usage[resource];

        const auto guilt = [&](const PlanStep* step) { return std::pair(lines[step->line], step->usage[resource]); };
        step_ = *std::ranges::max_element(sample_.steps, {}, guilt);
    }

    double of_step(Resource resource) const { return step_->usage[resource]; }
    double each_request(Resource resource) const { return of_step(resource) / of_step(requests); }
    std::string line() const { return sites.place(step_ != nullptr && step_->line != 0 ? step_->line : launch_.site); }
    Cause cause(Limit limit, const std::string& words) const { return {limit, line(), words}; }

    std::string access() const {
        const char* const kind = step_->stores ? "store" : "load";
        return std::string(of_step(atomic_lanes) > 0 ? "atomic" : kind) + " at " + line();
    }

    Cause at_launch(Limit limit, const std::string& words) const {
        return cause(limit, "the launch of `" + launch_.name + "` at " + line() + words);
    }

    bool is_uncoalesced() const { return of_step(sectors) > wasteful * of_step(ideal_sectors); }

    Cause on_uncoalesced() const {
        return cause(Limit::uncoalesced, "each warp's " + access() + " touches " + about(each_request(sectors)) +
                                             " sectors, where " + about(each_request(ideal_sectors)) + " would do");
    }

    Cause on_local_memory() const {
        return cause(Limit::local_memory,
                     "the array at " + line() +
                         " is not in registers but in local memory, since its index is not known when it is compiled");
    }

    Cause on_memory() {
        blame(fetched_bytes);
        if (of_step(fetched_bytes) > wasteful * of_step(ideal_sectors) * sector_size && is_uncoalesced())
            return on_uncoalesced();
        return cause(Limit::memory, "device memory is busy moving " + about_bytes(sample_.traffic.bytes) +
                                        ", the largest part of it for " + line());
    }

    Cause on_l2() {
        blame(l2_ns);
        if (step_->is_local) return on_local_memory();
        if (is_uncoalesced()) return on_uncoalesced();
        return cause(Limit::l2, "the L2 cache is busy moving " +
                                    about_bytes(usage_[l2_bytes] * sample_.occupancy.blocks) +
                                    ", the largest part of it for " + line());
    }

    Cause on_l1() {
        blame(l1_cycles);
        if (sample_.spilt_share * usage_[executions] > usage_[l1_cycles])
            return at_launch(Limit::local_memory,
                             " needs more registers than it has, and spills the rest to local memory");
        if (step_->is_local) return on_local_memory();
        if (is_uncoalesced()) return on_uncoalesced();
        if (of_step(l1_cycles) > wasteful * (of_step(l1_cycles) - of_step(conflict_cycles))) {
            if (of_step(atomic_lanes) > 0)
                return cause(Limit::atomics, "the lanes of a warp take turns at the shared atomic at " + line());
            return cause(Limit::conflicts, "each warp's access at " + line() + " is served in " +
                                               about(each_request(wavefronts)) + " passes");
        }
        return cause(Limit::l1,
                     "L1 and shared memory are busy with loads, stores and shuffles, above all those at " + line());
    }

    Cause on_atomics() {
        blame(atomic_lanes);
        return cause(Limit::atomics, about(sample_.atomics.atomics) + " atomics at " + line() +
                                         (sample_.atomics.is_one_place ? " queue for the same few addresses"
                                                                       : " are done one by one in the L2 cache"));
    }

    Cause on_latency() {
        blame(stall_cycles);
        const double warps = sample_.occupancy.resident * sample_.occupancy.warps_per_block;
        const double most_warps = card_.threads_per_multiprocessor / warp_size;
        const std::string awaited = of_step(sectors) > 0 ? "the loads at " + line() : "the results of " + line();
        return cause(Limit::latency,
                     "warps spend most of their time waiting, above all for " + awaited +
                         (2 * warps < most_warps ? ", and an SM has only " + about(warps) + " of a possible " +
                                                       about(most_warps) + " warps to turn to"
                                                 : ", with too little else under way"));
    }

    Cause on_issue() {
        blame(issue_cycles);
        const double lanes = usage_[active_lanes] / usage_[executions];
        if (wasteful * lanes < warp_size) {
            return cause(Limit::divergence, "the SMs are busy issuing instructions in which only " + about(lanes) +
                                                " of a warp's 32 lanes take part, above all at " + line());
        }
        return cause(Limit::issue, "the SMs are busy issuing instructions, the most of them for " + line());
    }

    Cause on_unit(Resource unit, const std::string& name) {
        blame(unit);
        return cause(time_.limit, name + " are busy, above all for " + line());
    }

    const Sample& sample_;
    const Usage& usage_;
    const LaunchTime& time_;
    const Operation& launch_;
    const Card& card_;
    const PlanStep* step_ = nullptr;
};

/// `names` are those of 1, 1,000, 1,000,000 and so on.
std::string in_thousands(double number, std::initializer_list<const char*> names) {
    constexpr double rounds_to_1000 = 999.5;
    const char* const* name = names.begin();
    for (; number >= rounds_to_1000 && name + 1 != names.end(); ++name) number /= 1000;

    char text[32];
    std::snprintf(text, sizeof text, number >= 9.95 ? "%.0f" : "%.2g", number);
    return text + std::string(*name);
}

}  // namespace

std::string about(double number) { return in_thousands(number, {"", " thousand", " million", " billion"}); }
std::string about_bytes(double bytes) { return in_thousands(bytes, {" bytes", " kB", " MB", " GB", " TB"}); }

Cause explain(const Sample& sample, const LaunchTime& time, const Operation& launch, const Card& card) {
    Cause cause = Explainer(sample, time, launch, card).explain();
    if (sample.doubts.polls)
        cause.words +=
            ". The range is wide because blocks wait for each other, and an estimate cannot tell for how long";
    return cause;
}

}  // namespace warpwise::emulator::estimate
