// What a speed check needs when there is no GPU: ceilings from the card's figures, and large inputs that take no memory.

#include <sys/mman.h>
#include <unistd.h>

#include "emulator/estimator.h"
#include "harness/elements.h"
#include "harness/harness.h"
#include "warpwise/gpu_speed.h"

namespace warpwise {
namespace {

using emulator::estimator;

constexpr double giga = 1e9;

/// Random values repeat after so many bytes, so that an array of any size takes only this much memory.
constexpr size_t pattern_bytes = 2 << 20;

Contestant ceiling(const std::string& name, double work, double work_per_ns) {
    const double seconds = work / work_per_ns / giga + estimator->card().round_trip_us / 1e6;
    return {name, [=] { estimator->spend(seconds); }, work};
}

/// Every scheduler does that much work in each cycle.
Contestant arithmetic(const std::string& name, double work_per_cycle) {
    constexpr double schedulers = 4;
    constexpr double nanoseconds = 2e6;
    const Card& card = estimator->card();
    const double rate = card.multiprocessors * schedulers * work_per_cycle * card.clock_ghz;
    return ceiling(name, rate * nanoseconds, rate);
}

}  // namespace

// A race is never timed here.
void harness::flush_cache_and_wait() {}
void harness::wait_until_idle() { finish_gpu_work(); }

Contestant device_copy(size_t bytes) {
    return ceiling("a plain copy on this card", static_cast<double>(bytes),
                   2 * estimator->card().device_copy_bytes_per_ns);
}

Contestant link_copy(size_t bytes, bool pinned) {
    const Card& card = estimator->card();
    return ceiling(pinned ? "a pinned copy over the link" : "a plain copy over the link", static_cast<double>(bytes),
                   pinned ? card.upload_bytes_per_ns : card.pageable_upload_bytes_per_ns);
}

Contestant fp32_rate(double operations_per_unit) {
    constexpr double operations_per_cycle = 32 * 2;  // a scheduler's lanes, and a multiply-add's two
    return arithmetic("this card's bare arithmetic",
                      operations_per_cycle / estimator->card().single.cycles / operations_per_unit);
}

Contestant tensor_rate() {
    return arithmetic("this card's bare mma.sync", estimator->card().tensor_operations_per_cycle);
}

void follow_results() { estimator->follow_results(emulator::whole_work_for_program); }

size_t count_that_fits(size_t wanted, size_t bytes_each) {
    while (wanted > 1 && static_cast<double>(wanted * bytes_each) > estimator->card().memory_bytes / 2) wanted /= 2;
    return wanted;
}

void fill_elements(void* values, size_t count, Element element, double low, double high) {
    const size_t size = harness::bytes_of(element);
    const size_t bytes = count * size;
    std::vector<char> pattern(std::min(bytes, pattern_bytes));
    for (size_t i = 0; i < pattern.size() / size; ++i) {
        const double real = low + (high - low) * static_cast<double>(random_bits() >> 40) * 0x1p-24;
        harness::set_element(pattern.data(), i, element, real);
    }

    const int file = memfd_create("pattern", 0);
    const size_t length = pattern.size();
    bool is_mapped = file >= 0 && write(file, pattern.data(), length) == static_cast<ssize_t>(length);
    for (size_t at = 0; at < bytes && is_mapped; at += length) {
        is_mapped = mmap(static_cast<char*>(values) + at, std::min(length, bytes - at), PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, file, 0) != MAP_FAILED;
    }
    if (!is_mapped) harness::machine_fault("cannot make the random inputs of an estimate");
    close(file);
    if (bytes != 0) estimator->filled(*emulator::memory.near(values));
}

/// Since nothing is verified, the values do not matter, and reading them would only take memory.
void gather_elements(const void* /*values*/, size_t /*element_bytes*/, const std::vector<size_t>& /*positions*/,
                     void* /*picked*/) {}

}  // namespace warpwise
