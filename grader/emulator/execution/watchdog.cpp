#include "emulator/execution/watchdog.h"

#include <algorithm>
#include <ctime>

#include "child/record.h"
#include "emulator/diagnostics.h"
#include "emulator/words.h"

namespace warpwise::emulator {
namespace {

constexpr uint64_t most_idle_reads = uint64_t{1} << 23;
constexpr unsigned plain_reads_per_idle_read = 4;
constexpr time_t progress_seconds = 3;

uint64_t block_count(const Operation& launch) { return uint64_t{launch.grid.x} * launch.grid.y * launch.grid.z; }

[[noreturn]] void stop_spinning_kernel(const Access& access, bool is_poll) {
    const Operation& launch = *timeline.running();
    const Space space = access.allocation.space;

    // A wait that could end on a GPU is a limit of the emulator, not a mistake.
    if (is_poll && space != Space::shared) {
        if (launch.block_ticks.size() < block_count(launch)) {
            refuse(
                "a block that waits for a later block, because it runs blocks one at a time. (A GPU does not promise "
                "to run them together either.) Here " +
                    actor() + " is waiting",
                access.site);
        }
        if (space != Space::device || launch.stream != Timeline::default_stream) {
            refuse("a kernel that waits for the host or for a later operation, as " + actor() + " does here",
                   access.site);
        }
    }

    report({Kind::endless_loop,
            access.site,
            capitalised(actor()) + " has read " + element_name(access.allocation, access.address, access.bytes) +
                " over and over, millions of times, and it never changed.",
            "Check that the loop's condition can become false. To wait for other blocks, end the kernel and launch a "
            "second one.",
            {}});
    abort_kernel(cudaErrorLaunchTimeout);
}

}  // namespace

uint64_t idle_reads = 0;

void note_repeated_read(Thread& thread, const Access& access) {
    const bool is_poll = access.is_volatile || access.action == Action::atomic;
    if (is_poll) ++thread.polls;
    if (is_polling(thread)) thread.steps_left = 0;

    // A plain loop may well read one value many times, so it is judged by itself and not with the rest of its block.
    const uint64_t reads = is_poll ? ++idle_reads : ++thread.repeated_reads / plain_reads_per_idle_read;
    if (reads > most_idle_reads) stop_spinning_kernel(access, is_poll);
}

void show_progress(std::span<const Thread> threads) {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    static time_t last_shown = now.tv_sec;
    if (now.tv_sec - last_shown < progress_seconds) return;
    last_shown = now.tv_sec;

    const Operation& launch = *timeline.running();
    std::string text = operation_name(launch) + ", block " + std::to_string(launch.block_ticks.size()) + " of " +
                       std::to_string(block_count(launch));
    const auto busy = std::find_if(threads.begin(), threads.end(), [](const Thread& t) { return !t.finished(); });
    if (busy != threads.end()) text += ", near " + sites.place(busy->waiting_at);
    child::Record(RecordType::progress).add("message", text).send();
}

}  // namespace warpwise::emulator
