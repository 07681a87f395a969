#include "emulator/checkers/profile.h"

#include <cstdlib>
#include <utility>

#include "child/record.h"
#include "emulator/sites.h"

namespace warpwise::emulator {
namespace {

using child::Record;

template <class Numbers>
std::vector<double> as_list(const Numbers& numbers) {
    return {numbers.begin(), numbers.end()};
}

}  // namespace

Profile& profile = *new Profile;

Record& add_counts(Record& record, const Counts& counts, bool zeros_too) {
#define ADD(name) \
    if (zeros_too || counts.name != 0) record.add(#name, counts.name);
    WARPWISE_COUNTS(ADD)
    zeros_too &= counts.control_instructions != 0;  // on the source engine they are unknown, not zero
    WARPWISE_INSTRUCTION_COUNTS(ADD)
    return record;
}

void count_call(std::vector<CallProfile>& calls, const char* function, size_t bytes) {
    if (in_check_mode()) calls.push_back({function, sites.place(sites.here()), bytes, profile.operations.size()});
}

void send_profile() {
    if (std::getenv("WARPWISE_PROFILE") == nullptr) return;

    for (const KernelProfile& kernel : profile.kernels) {
        std::vector<Record> places;
        for (const PlaceCounts& place : kernel.places)
            add_counts(places.emplace_back().add("at", place.place), place.counts, false);

        Record record(RecordType::kernel);
        record.add("name", kernel.name)
            .add("at", kernel.place)
            .add("grid", as_list(kernel.grid))
            .add("block", as_list(kernel.block));
        record.add("stream", kernel.stream)
            .add("shared_bytes", kernel.shared_bytes)
            .add("busy_threads", kernel.busy_threads);
        record.add("busy_blocks", kernel.busy_blocks).add("most_thread_accesses", kernel.most_thread_accesses);
        record.add("most_thread_steps", kernel.most_thread_steps).add("places", places);
        if (kernel.registers != 0) record.add("registers", kernel.registers).add("spill_bytes", kernel.spill_bytes);
        add_counts(record, kernel.counts, true).send();
    }

    for (const OperationProfile& operation : profile.operations) {
        Record record(RecordType::operation);
        record.add("kind", operation.kind)
            .add("name", operation.name)
            .add("at", operation.place)
            .add("stream", operation.stream);
        record.add("bytes", operation.bytes).add("overlaps", as_list(operation.overlaps)).send();
    }

    Record(RecordType::transfers)
        .add("bytes_to_device", profile.bytes_to_device)
        .add("bytes_to_host", profile.bytes_to_host)
        .add("bytes_on_device", profile.bytes_on_device)
        .add("pageable_bytes", profile.pageable_bytes)
        .add("pages_faulted_to_device", profile.pages_faulted_to_device)
        .add("pages_faulted_to_host", profile.pages_faulted_to_host)
        .add("pages_prefetched_to_device", profile.pages_prefetched_to_device)
        .add("pages_prefetched_to_host", profile.pages_prefetched_to_host)
        .send();
}

}  // namespace warpwise::emulator

warpwise::Profile warpwise::take_profile() { return std::exchange(emulator::profile, {}); }
