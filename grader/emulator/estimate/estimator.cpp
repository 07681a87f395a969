// Follows a program's calls, and keeps the time that they would take on the card.

#include <cstdlib>
#include <sstream>

#include "emulator/api/device.h"
#include "emulator/api/runtime.h"
#include "emulator/checkers/profile.h"
#include "emulator/estimate/budget.h"
#include "emulator/estimate/host_calls.h"
#include "emulator/estimate/launch_history.h"
#include "emulator/estimate/turns.h"

namespace warpwise::emulator::estimate {
namespace {

/// How many instructions may be spent on running a check's launches whole. Their results only matter if they steer another.
constexpr double whole_work_for_check = 1e6;

/// Beyond these sizes, a check's copies and fills count as work too. Most are then left out, which keeps its memory untouched.
constexpr size_t most_moved_at_once = 32 << 20;
constexpr size_t most_moved_in_all = 1 << 30;
constexpr double bytes_per_instruction = 16;

std::string reason_for(Failure failure, const Operation& launch) {
    const std::string kernel = "`" + launch.name + "`, launched at " + sites.place(launch.site) + ",";
    if (failure == Failure::too_long) return kernel + " has a long loop whose end cannot be foreseen";
    if (failure == Failure::waits) return kernel + " has blocks that wait for each other";
    if (failure == Failure::stale_data) return kernel + " is steered by the results of work that was too large to run";
    return kernel + " fails when a few of its blocks are run alone";
}

Card card_from(const char* figures) {
    Card card;
    std::istringstream text(figures);
    card.for_each_figure([&](const char* /*name*/, double& figure) { text >> figure; });
    return card;
}

class CardEstimator : public Estimator {
public:
    explicit CardEstimator(const char* figures) : card_(card_from(figures)) { imitate(card_); }

    const Card& card() const override { return card_; }

    bool take_launch(ptx::Launch& launch) override {
        const Operation& operation = launch.operation;
        SamplingCost cost;
        const LaunchEstimate estimate = history_.estimate(launch, device_, cost);
        charge(cost.samples * effort_of_sample + cost.work * effort_of_sampled_instruction, true);
        if (estimate.failure != Failure::none) {
            give_up(reason_for(estimate.failure, operation));
            const bool is_run = !in_check_mode() && estimate.failure != Failure::stale_data;
            if (!is_run) leave_out(operation);
            return is_run;
        }

        const LaunchTime& time = estimate.time;
        queue(
            operation, {Schedule::Engine::multiprocessors, 0, time.load, time.fill},
            {operation.name, operation.site, time.seconds, estimate.cause, time.floors, card_.launch_us * microsecond});

        const bool is_run = afford(estimate.work);
        coverage_.work += estimate.work;
        coverage_.is_whole &= is_run;
        coverage_.busy_seconds += time.load * time.seconds.likely;
        if (!is_run) leave_out(operation);

        bool reads_stale = false;
        for (const LaunchEstimate::Touched& touched : estimate.touched) {
            device_.touch(*touched.allocation, touched.bytes);
            reads_stale |= !touched.is_written && device_.stale.contains(touched.allocation);
        }
        for (const LaunchEstimate::Touched& touched : estimate.touched) {
            if (touched.is_written && (!is_run || reads_stale)) device_.stale.insert(touched.allocation);
        }
        return is_run;
    }

    bool carries_out(const Operation& operation) override {
        const bool is_done =
            !in_check_mode() || (operation.work != Work::library_call && afford_to_move(operation.bytes));
        const Allocation* const to = memory.near(operation.destination);
        if (to == nullptr) return is_done;

        if (!is_done || device_.stale.contains(memory.near(operation.source))) {
            device_.stale.insert(to);
        } else if (operation.bytes == to->bytes) {
            device_.stale.erase(to);
        }
        if (to->space == Space::device) device_.touch(*to, static_cast<double>(operation.bytes));
        return is_done;
    }

    void operation_ends(const Operation& operation) override {
        if (operation.work == Work::library_call) {
            give_up("`" + operation.name + "`, at " + sites.place(operation.site) +
                    ", comes as machine code, which an estimate cannot read");
        }
        if (operation.bytes == 0 || operation.work == Work::prefetch || operation.work == Work::copy_on_host ||
            operation.work == Work::free)
            return;

        const Transfer transfer = time_transfer(operation, card_);
        queue(operation, transfer.job, transfer.item);
        if (!transfer.holds_host) return;

        has_copied_pageable_ = true;
        Clock own;
        own.advance(operation.stream, operation.first_tick);
        host_waits_for(own);
    }

    void allocated(const Allocation& allocation, bool is_from_pool) override {
        has_managed_memory_ |= allocation.space == Space::managed;
        Account::Item item = time_allocation(allocation, is_from_pool, card_);
        hold_host_for(item);
        freeings_.emplace(&allocation, std::move(item));
    }

    void registered(size_t bytes) override { hold_host_for(time_registering(bytes, sites.here(), card_)); }
    void instantiated(size_t nodes) override { hold_host_for(time_instantiation(nodes, sites.here(), card_)); }
    void graph_launched() override { time_.spend(time_request(card_.launch_us * microsecond)); }

    void freed(const Allocation& allocation) override {
        const auto freeing = freeings_.extract(&allocation);
        if (!freeing.empty()) hold_host_for(freeing.mapped());
    }

    void host_waits_for(const Clock& clock) override {
        const bool is_put_off = RuntimeMutex::is_held() && turns_.are_taken();
        is_put_off ? turns_.wait_after_call(clock) : time_.wait_for({clock});
    }

    void host_sleeps(double seconds) override {
        if (turns_.are_taken()) return turns_.sleep(seconds);
        const SiteId site = sites.here();
        const std::string place = sites.place(site);
        hold_host_for(
            {"sleep", site, {seconds, seconds, seconds}, {Limit::latency, place, "the host sleeps at " + place}});
    }

    void call_ends() override {
        charge(effort_of_call);
        turns_.end_call();
    }

    int add_thread(const ThreadStarter& start) override { return turns_.add_thread(start); }

    void operation_begins(const Operation& operation) override {
        if (operation.work == Work::callback) turns_.watch_callback();
    }

    void mark(int stream, Tick tick) override {
        time_.add({}, {}, stream, tick);
        charge(effort_of_operation());
    }

    Seconds time_of(const Clock& clock) override { return time_.end_of(clock); }
    Seconds now() const override { return time_.now(); }

    void run_answer(const std::function<void()>& answer) override { budget_.apply_to(answer); }
    bool can_repeat_answer() const override { return budget_.has_half_left(); }

    bool has_copied_pageable() const override { return has_copied_pageable_; }
    void spend(double seconds) override { time_.spend({seconds, seconds, seconds}); }
    void filled(const Allocation& allocation) override { device_.stale.erase(&allocation); }

    void follow_results(double work) override { check_budget_ = work; }

    void note_inputs() override { stale_inputs_ = device_.stale; }

    void forget_launches() override {
        history_ = {};
        device_.stale = stale_inputs_;
    }

    Coverage coverage() const override { return coverage_; }

    void start_afresh() override {
        device_.flush_l2();
        account_ = {};
        start_ = now().likely;
        whole_work_ = 0;
        moved_ = 0;
        coverage_ = {};
        has_managed_memory_ = has_copied_pageable_ = false;
    }

    void describe(child::Record& record) const override {
        account_.describe(record, now().likely - start_);
        record.add("has_managed_memory", has_managed_memory_).add("left_out", first_left_out_);
    }

    void program_ends(bool /*cleanly*/) override {
        if (in_check_mode()) return;
        if (!timeline.operations.empty()) timeline.host_waits_for_device();

        child::Record record(RecordType::estimate);
        add_seconds(record, now());
        describe(record);
        record.send();
    }

private:
    void charge(double effort, bool is_on_kernel = false) {
        if (budget_.covers(effort, is_on_kernel)) return;
        end_without_estimate(account_.give_up(budget_.is_mostly_on_kernels()
                                                  ? "its kernels do too much work to be followed to their end"
                                                  : "it makes too many calls to be followed to its end. " +
                                                        account_.most_frequent(now().likely - start_) +
                                                        "Give each call more of the work"));
    }

    /// Nothing may take more than half of what is left, so that small launches can still be run after large ones.
    bool afford(double work) {
        const double budget = in_check_mode() ? check_budget_ : whole_work_for_program;
        if (2 * work > budget - whole_work_) return false;
        whole_work_ += work;
        charge(work * effort_of_instruction, true);
        return true;
    }

    bool afford_to_move(size_t bytes) {
        const double work = static_cast<double>(bytes) / bytes_per_instruction;
        if (bytes > most_moved_at_once || moved_ + bytes > most_moved_in_all) return afford(work);
        moved_ += bytes;
        charge(static_cast<double>(bytes) * effort_of_byte);
        return true;
    }

    void hold_host_for(const Account::Item& item) {
        time_.spend(item.seconds);
        account_.add(item);
        charge(effort_of_allocation);
    }

    void queue(const Operation& operation, const Schedule::Job& job, Account::Item item) {
        // A graph's work is handed over all at once.
        if (replayed_site != 0) item.host_seconds = 0;
        time_.spend(time_request(item.host_seconds));
        account_.add(item);
        time_.add(job, item.seconds, operation.stream, operation.first_tick);
        charge(effort_of_operation());
    }

    void give_up(const std::string& reason) {
        account_.give_up(reason);
        coverage_.has_estimate = false;
    }

    void leave_out(const Operation& launch) {
        if (first_left_out_.empty()) first_left_out_ = "`" + launch.name + "` at " + sites.place(launch.site);
    }

    Card card_;
    DeviceState device_{card_};
    LaunchHistory history_;
    Account account_;
    CardTime time_{card_};
    Turns turns_{time_, [this](double effort) { charge(effort); }};
    Budget budget_;
    std::map<const Allocation*, Account::Item> freeings_;
    std::set<const Allocation*> stale_inputs_;
    double start_ = 0;  ///< of the account
    double whole_work_ = 0;
    size_t moved_ = 0;
    Coverage coverage_;
    double check_budget_ = whole_work_for_check;
    std::string first_left_out_;
    bool has_managed_memory_ = false;
    bool has_copied_pageable_ = false;
};

__attribute__((constructor)) void start_estimator() {
    const char* const figures = std::getenv(card_variable);
    if (figures == nullptr) return;
    estimator = new CardEstimator(figures);
    observers.push_back(estimator);
}

}  // namespace
}  // namespace warpwise::emulator::estimate
