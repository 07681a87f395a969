#include "emulator/checkers/race_report.h"

#include "emulator/execution/thread.h"
#include "emulator/words.h"

namespace warpwise::emulator {
namespace {

struct Race {
    const Access& access;
    std::string element;
    const Operation& operation;  ///< of the earlier access
    Stamp earlier;
    std::string earlier_verb;

    uint64_t earlier_block() const { return operation.block_at(earlier.tick); }
};

Diagnostic missing_sync(const Race& race) {
    Diagnostic diagnostic{Kind::missing_sync,
                          sites.here(),
                          "The host " + verb(race.access.action) + " " + race.element + " while " +
                              operation_name(race.operation) + ", which " + race.earlier_verb +
                              " it, may still be running.",
                          "Launches and asynchronous copies return at once. Wait first, with cudaDeviceSynchronize() "
                          "or cudaStreamSynchronize(stream).",
                          {{race.operation.site, operation_name(race.operation) + " starts here"}}};

    if (race.operation.work == Work::kernel)
        diagnostic.related.push_back({race.earlier.site, "and " + race.earlier_verb + " the element here"});
    return diagnostic;
}

Diagnostic stream_race(const Race& race) {
    const Operation& later = *timeline.running();
    const bool non_blocking =
        !timeline.streams[later.stream].blocking || !timeline.streams[race.operation.stream].blocking;
    const bool with_default =
        later.stream == Timeline::default_stream || race.operation.stream == Timeline::default_stream;

    Diagnostic diagnostic{Kind::stream_race,
                          race.access.site != 0 ? race.access.site : sites.here(),
                          capitalised(operation_name(later)) + ", in " + stream_name(later.stream) + ", " +
                              verb(race.access.action) + " " + race.element + ", and " +
                              operation_name(race.operation) + ", in " + stream_name(race.operation.stream) + ", " +
                              race.earlier_verb + " it. Nothing says which comes first.",
                          std::string(non_blocking && with_default
                                          ? "The default stream and non-blocking streams do not wait for each other. "
                                          : "") +
                              "Put both in one stream, or record an event after the first and make the other stream "
                              "wait for it with cudaStreamWaitEvent.",
                          {{race.earlier.site, operation_name(race.operation) + " " + race.earlier_verb + " it here"}}};

    if (race.operation.work == Work::copy_to_device && race.operation.pageable)
        diagnostic.advice.insert(0, "A copy from pageable memory may return before its data has reached the device. ");
    if (later.work == Work::kernel)
        diagnostic.related.push_back({later.site, operation_name(later) + " is launched here"});
    return diagnostic;
}

std::string thread_race_advice(const Race& race, bool same_block, bool both_write) {
    const bool same_warp = same_block && race.earlier.thread / warp_size == race.access.thread->warp();
    const std::string atomic =
        "If several threads update one value, as in `total += x`, use an atomic such as atomicAdd.";

    if (!same_block && (sites[race.access.site].is_block_scoped || sites[race.earlier.site].is_block_scoped))
        return "An atomic whose name ends in _block is atomic only among the threads of one block. Leave the _block "
               "out.";
    if (both_write) return atomic + " Otherwise give each thread an element of its own: check the index.";
    if (race.access.allocation.space != Space::shared && !(same_warp && race.access.is_volatile)) {
        return atomic +
               " If they read what others write, write to a second array, or finish the writes in one kernel and read "
               "them in the next" +
               (same_block ? "." : ": __syncthreads() orders one block only.");
    }
    if (same_warp && race.access.is_volatile) {
        return "The lanes of a warp need not keep in step, `volatile` or not. Put __syncwarp() between each read and "
               "the next write, or use shuffles.";
    }
    return "Put __syncthreads() between the two; in a loop, that takes one after the writes and one after the reads. " +
           atomic;
}

Diagnostic thread_race(const Race& race, bool earlier_wrote) {
    const bool same_block = race.earlier_block() == race.operation.running_block;
    const bool both_write = earlier_wrote && race.access.action != Action::read;
    const std::string other = thread_name(race.operation, race.earlier.thread, race.earlier_block());
    const std::string advice = thread_race_advice(race, same_block, both_write);

    return {race.access.allocation.space == Space::shared ? Kind::shared_race : Kind::global_race,
            race.access.site,
            capitalised(running_name()) + " " + verb(race.access.action) + " " + race.element + ", and " + other + " " +
                race.earlier_verb + " it" + (both_write ? " too" : "") +
                ". Nothing says which comes first, so the result depends on luck.",
            advice,
            {{race.earlier.site, other + " " + race.earlier_verb + " it here"}}};
}

}  // namespace

Diagnostic describe_early_use(const Access& access) {
    const Operation& later = *timeline.running();
    return {Kind::stream_race,
            access.site != 0 ? access.site : sites.here(),
            capitalised(operation_name(later)) + ", in " + stream_name(later.stream) + ", " + verb(access.action) +
                " " + allocation_name(access.allocation) + ", which may not exist until " +
                stream_name(access.allocation.ready_stream) + " has come that far.",
            "cudaMallocAsync takes its turn in a stream, as a launch does. Use the memory in that stream, or record an "
            "event after it and make the other stream wait for that with cudaStreamWaitEvent.",
            {{access.allocation.made_at, "it is allocated here"}}};
}

Diagnostic describe_race(const Access& access, uintptr_t address, Stamp earlier, bool earlier_wrote) {
    Action earlier_action = earlier_wrote ? Action::write : Action::read;
    if (earlier.mode == AccessMode::atomic) earlier_action = Action::atomic;
    const Race race{access, element_name(access.allocation, address, access.bytes), timeline.operation_at(earlier.tick),
                    earlier, verb(earlier_action)};

    if (timeline.running() == nullptr) return missing_sync(race);
    return &race.operation != timeline.running() ? stream_race(race) : thread_race(race, earlier_wrote);
}

}  // namespace warpwise::emulator
