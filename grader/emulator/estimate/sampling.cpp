#include "emulator/estimate/sampling.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>

#include "emulator/api/device.h"
#include "emulator/diagnostics.h"
#include "emulator/execution/kernels.h"

namespace warpwise::emulator::estimate {
namespace {

constexpr uint64_t most_blocks_in_order = 16;
constexpr uint64_t fewest_places = 3;
constexpr uint64_t most_places = 48;

/// A place costs a run of its own block, and of one before it along each axis.
constexpr uint64_t blocks_per_place = 5;

Occupancy occupancy_of(const Operation& launch, const Card& card) {
    const uint64_t threads = volume_of(launch.block);
    const auto blocks = static_cast<double>(volume_of(launch.grid));
    const auto room = static_cast<double>(
        most_resident_blocks(*running_kernel().facts, static_cast<int>(threads), launch.dynamic_shared_bytes));

    const double on_busiest = std::ceil(blocks / card.multiprocessors);
    return {.blocks = blocks,
            .blocks_on_busiest = on_busiest,
            .resident = std::clamp(room / card.multiprocessors, 1.0, on_busiest),
            .most_resident =
                std::min(card.blocks_per_multiprocessor,
                         card.shared_bytes_per_multiprocessor / static_cast<double>(shared_bytes_in_use() + 1)),
            .resident_on_card = std::clamp(room, 1.0, blocks),
            .warps_per_block = std::ceil(static_cast<double>(threads) / warp_size)};
}

/// Chooses blocks, and sums up what the sampler finds in them.
class Survey {
public:
    Survey(ptx::Launch& launch, const DeviceState& device, Sampler::Method method, uint64_t work)
        : launch_(launch.operation),
          device_(device),
          sample_{.occupancy = occupancy_of(launch_, device.card)},
          sampler_(launch, device, sample_.occupancy, method),
          work_(work) {}

    /// For a small grid, and for blocks that need the results of those before them.
    void run_in_order() {
        const uint64_t blocks = std::min(volume_of(launch_.grid), most_blocks_in_order);
        for (uint64_t index = 0; index < blocks && has_time(); ++index) measure(index);
    }

    void run_scattered() {
        // The first block shows which arrays come from L2. It may also have a job that no other has.
        sample_.longest = sampler_.run(0, true);
        const double bytes_per_block = sample_.longest.usage[fetched_bytes];
        sampler_.forget_counts();

        const dim3 grid = launch_.grid;
        const uint64_t strides[] = {1, grid.x, uint64_t{grid.x} * grid.y};
        const uint64_t places = std::min(most_places, volume_of(grid) / blocks_per_place);
        for (uint64_t place = 0; place < places && has_time(); ++place) {
            const std::array<uint64_t, 3> at = position_of(place);
            const uint64_t index = at[0] + at[1] * strides[1] + at[2] * strides[2];

            sampler_.caches.move_elsewhere();
            for (const int axis : {2, 1, 0}) {
                const auto distance = static_cast<double>(strides[axis]);
                const bool is_long_ago =
                    distance > sample_.occupancy.resident_on_card && distance * bytes_per_block > device_.l2_room();
                if (at[axis] > 0) sampler_.run(index - strides[axis], false, is_long_ago);
            }
            measure(index);
        }
    }

    LaunchEstimate finish() {
        const auto share = 1 / static_cast<double>(measured_);
        sample_.mean.cycles *= share;
        sample_.mean.waiting_cycles *= share;
        sample_.mean.mean_waiting_cycles *= share;
        for (double& amount : sample_.mean.usage) amount *= share;

        const std::vector<const PlanStep*>& steps = sample_.steps = sampler_.steps();

        // ptxas says only how many bytes of code spill. Each is taken to be stored and loaded as often as any other runs.
        const auto spilt_words = static_cast<double>(running_kernel().facts->spill_bytes) / sizeof(float);
        sample_.spilt_share = 2 * spilt_words / static_cast<double>(steps.size());
        sample_.traffic = sampler_.caches.traffic();
        sample_.atomics = sampler_.atomics.value_or(Atomics(device_.card)).longest_queue(sample_.occupancy.blocks);
        sample_.doubts = sampler_.doubts();
        sample_.waits_together = sampler_.has_barriers() || sampler_.caches.has_common_waits();

        LaunchEstimate estimate{.time = time_launch(sample_, device_.card)};
        const Usage& usage = sample_.mean.usage;
        estimate.cause = explain(sample_, estimate.time, launch_, device_.card);
        estimate.is_steered = std::ranges::any_of(
            steps, [](const PlanStep* step) { return step->steering != Steering::none && step->usage[sectors] != 0; });
        estimate.work = sample_.occupancy.blocks * (usage[executions] + usage[sectors] + usage[atomic_lanes]);

        std::map<const Allocation*, double> touched = sampler_.caches.footprints();
        for (const Allocation* allocation : sampler_.written()) touched.emplace(allocation, 0);
        for (const auto& [allocation, bytes] : touched)
            estimate.touched.push_back({allocation, bytes, sampler_.written().contains(allocation)});
        return estimate;
    }

    uint64_t work_done() const { return sampler_.work(); }

private:
    bool has_time() const { return measured_ < fewest_places || sampler_.work() < work_; }

    /// Irrational steps spread any number of places evenly over the grid, and fall in with no pattern in the kernel.
    std::array<uint64_t, 3> position_of(uint64_t place) const {
        constexpr double steps[] = {0.6180339887, 0.4142135624, 0.7320508076};
        const auto along = [&](int axis, unsigned size) {
            return static_cast<uint64_t>(std::fmod(0.5 + static_cast<double>(place) * steps[axis], 1) * size);
        };
        return {along(0, launch_.grid.x), along(1, launch_.grid.y), along(2, launch_.grid.z)};
    }

    void measure(uint64_t index) {
        const BlockTime block = sampler_.run(index, true);
        ++measured_;
        sample_.mean.cycles += block.cycles;
        sample_.mean.waiting_cycles += block.waiting_cycles;
        sample_.mean.mean_waiting_cycles += block.mean_waiting_cycles;
        sample_.mean.usage += block.usage;
        if (block.cycles > sample_.longest.cycles) sample_.longest = block;
    }

    const Operation& launch_;
    const DeviceState& device_;
    Sample sample_;
    Sampler sampler_;
    uint64_t work_;
    uint64_t measured_ = 0;
};

/// A LaunchEstimate as it comes back from the copy of the process.
struct Reply {
    static constexpr size_t most_touched = 256;
    static constexpr size_t longest_text = 2048;

    Failure failure = Failure::faults;  ///< until the copy says otherwise
    LaunchTime time;
    Limit limit = Limit::latency;
    bool is_steered = false;
    double work = 0;
    char place[longest_text] = {}, words[longest_text] = {};
    size_t touched_count = 0;
    LaunchEstimate::Touched touched[most_touched] = {};
    double sampled_work = 0;
};

void reply_with(const LaunchEstimate& estimate, size_t known_allocations, Reply& reply) {
    reply = {Failure::none, estimate.time, estimate.cause.limit, estimate.is_steered, estimate.work};
    estimate.cause.place.copy(reply.place, Reply::longest_text - 1);
    estimate.cause.words.copy(reply.words, Reply::longest_text - 1);

    // What the kernel allocated for itself exists only in this copy.
    for (const LaunchEstimate::Touched& touched : estimate.touched) {
        if (touched.allocation->id < known_allocations && reply.touched_count < Reply::most_touched)
            reply.touched[reply.touched_count++] = touched;
    }
}

LaunchEstimate try_sample(ptx::Launch& launch, const DeviceState& device, uint64_t work, Sampler::Method method,
                          SamplingCost& cost) {
    static void* const page = mmap(nullptr, sizeof(Reply), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) refuse("an estimate, for want of memory", launch.operation.site);
    Reply& reply = *new (page) Reply;

    const pid_t copy = fork();
    if (copy < 0) refuse("an estimate, since it cannot start a second process", launch.operation.site);
    if (copy == 0) {
        child::disconnect();
        prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);  // a sample touches a little here and there
        close(STDOUT_FILENO);
        close(STDERR_FILENO);
        const size_t known_allocations = memory.all().size();
        std::optional<Survey> made;
        try {
            Survey& survey = made.emplace(launch, device, method, work);
            const bool is_small = volume_of(launch.operation.grid) <= most_blocks_in_order;
            is_small || method.ends_waits ? survey.run_in_order() : survey.run_scattered();
            reply_with(survey.finish(), known_allocations, reply);
        } catch (const Failure& failure) {
            reply.failure = failure;
        } catch (...) {
            reply.failure = Failure::faults;
        }
        if (made) reply.sampled_work = static_cast<double>(made->work_done());
        _exit(0);
    }

    while (waitpid(copy, nullptr, 0) < 0 && errno == EINTR) continue;
    ++cost.samples;
    cost.work += reply.sampled_work;
    return {reply.failure,    reply.time, {reply.limit, reply.place, reply.words},
            reply.is_steered, reply.work, {reply.touched, reply.touched + reply.touched_count}};
}

}  // namespace

LaunchEstimate estimate_launch(ptx::Launch& launch, const DeviceState& device, uint64_t work, SamplingCost& cost) {
    // A copy of the process would write out again whatever is waiting in a file's buffer.
    std::fflush(nullptr);

    Sampler::Method method;
    LaunchEstimate estimate = try_sample(launch, device, work, method, cost);
    if (estimate.failure == Failure::waits) {
        method.ends_waits = true;
        estimate = try_sample(launch, device, work, method, cost);
    }

    // Skipped turns leave values wrong, and a wrong value may have been an index.
    if (estimate.failure == Failure::faults) {
        method.skips_turns = false;
        estimate = try_sample(launch, device, work, method, cost);
    }
    return estimate;
}

}  // namespace warpwise::emulator::estimate
