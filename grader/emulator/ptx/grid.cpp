#include "emulator/ptx/grid.h"
#include "emulator/estimator.h"

#include <sched.h>

#include <condition_variable>
#include <thread>

#include "emulator/diagnostics.h"

namespace warpwise::emulator::ptx {
namespace {

class Worker {
public:
    void run(Launch& launch, uint64_t most_resident) {
        guarded(launch, [&] {
            while (launch.error == cudaSuccess) {
                std::unique_ptr<Block> block = waiting_.size() < most_resident ? start_next(launch) : nullptr;
                if (!block && waiting_.empty()) return;
                if (!block) block = resume(launch);

                const bool waits = block->run(UINT64_MAX) == Block::Outcome::waiting;
                if (launch.is_checked) notify(waits ? &Observer::block_pauses : &Observer::block_ends);
                (waits ? waiting_ : spare_).push_back(std::move(block));
            }
        });
        waiting_.clear();
    }

    BlockRun run_one(Launch& launch, uint64_t index, uint64_t most_steps) {
        BlockRun run{};
        guarded(launch, [&] {
            std::unique_ptr<Block> block = start(launch, index);
            run.is_cut_short = block->run(most_steps) != Block::Outcome::finished;
            run.steps = block->steps;
            notify(&Observer::block_ends);
            spare_.push_back(std::move(block));
        });
        run.error = launch.error;
        return run;
    }

private:
    static void guarded(Launch& launch, const auto& work) {
        try {
            work();
        } catch (const Abort& abort) {
            launch.error = abort.error;
            if (launch.is_checked) notify(&Observer::block_ends);
        } catch (const Unknown& unknown) {
            engine_mutex.lock();
            refuse(unknown.what(), launch.operation.site);
        }
    }

    std::unique_ptr<Block> start_next(Launch& launch) {
        const uint64_t blocks = volume_of(launch.operation.grid);
        const uint64_t turn = launch.next_block < blocks ? launch.next_block++ : blocks;
        return turn < blocks ? start(launch, block_in_turn(launch.operation, turn)) : nullptr;
    }

    std::unique_ptr<Block> start(Launch& launch, uint64_t index) {
        if (spare_.empty()) spare_.push_back(std::make_unique<Block>());
        std::unique_ptr<Block> block = std::move(spare_.back());
        spare_.pop_back();

        if (launch.is_checked) begin_block(launch.operation, index);
        block->start(launch, index);
        return block;
    }

    std::unique_ptr<Block> resume(Launch& launch) {
        std::unique_ptr<Block> block = std::move(waiting_.front());
        waiting_.pop_front();
        if (launch.is_checked) {
            launch.operation.begin_turn(block->index());
            notify(&Observer::block_resumes);
        }
        return block;
    }

    std::deque<std::unique_ptr<Block>> waiting_, spare_;
};

/// The workers other than the launching thread's own. They live as long as the program.
class Pool {
public:
    Pool() {
        cpu_set_t cores;
        const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
        for (int core = 1; core < count; ++core) std::thread(&Pool::serve, this).detach();
    }

    /// The caller is a worker too. One that wakes only after the launch is over does not hold it up.
    void run(Worker& own, Launch& launch, uint64_t most_resident) {
        std::unique_lock lock(mutex_);
        launch_ = &launch;
        most_resident_ = most_resident;
        ++launches_;
        lock.unlock();
        has_work_.notify_all();

        own.run(launch, most_resident);

        lock.lock();
        launch_ = nullptr;
        is_idle_.wait(lock, [&] { return busy_ == 0; });
    }

private:
    [[noreturn]] void serve() {
        Worker worker;
        std::unique_lock lock(mutex_);
        for (uint64_t served = 0;;) {
            has_work_.wait(lock, [&] { return launch_ != nullptr && launches_ != served; });
            served = launches_;
            Launch& launch = *launch_;
            ++busy_;

            lock.unlock();
            worker.run(launch, most_resident_);
            lock.lock();

            if (--busy_ == 0) is_idle_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable has_work_, is_idle_;
    Launch* launch_ = nullptr;
    uint64_t most_resident_ = 0;
    uint64_t launches_ = 0;
    int busy_ = 0;
};

Worker& launching_worker = *new Worker;

}  // namespace

cudaError_t run_grid(Launch& launch, uint64_t most_resident) {
    // An estimate repeats exactly, so the order of its blocks must not depend on a race between workers.
    if (launch.is_checked || estimator != nullptr || volume_of(launch.operation.grid) == 1) {
        launching_worker.run(launch, most_resident);
    } else {
        static Pool& pool = *new Pool;
        pool.run(launching_worker, launch, most_resident);
    }
    return launch.error;
}

BlockRun run_one_block(Launch& launch, uint64_t index, uint64_t most_steps) {
    return launching_worker.run_one(launch, index, most_steps);
}

}  // namespace warpwise::emulator::ptx
