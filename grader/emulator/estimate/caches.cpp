#include "emulator/estimate/caches.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "emulator/checkers/memory_model.h"
#include "emulator/ptx/lanes.h"

namespace warpwise::emulator::estimate {
namespace {

constexpr unsigned word_size = 4;
constexpr unsigned sector_words = sector_size / word_size;
constexpr unsigned line_sectors = line_size / sector_size;

/// L1 is what a block's shared memory leaves of the same storage, which is this much more than shared memory may take.
constexpr double least_l1_bytes = 28 << 10;

/// The lines that one request touches, in the order of its lanes.
struct RequestedLines {
    explicit RequestedLines(const Request& request) {
        const uint32_t words = (1U << std::max(request.bytes / word_size, 1U)) - 1;
        for (const int lane : ptx::LanesOf(request.lanes)) {
            const uint64_t address = request.addresses[lane];
            const uint64_t number = address / line_size;
            const bool is_new = count == 0 || number > highest || number < lowest;
            const auto at = is_new ? count : std::find(numbers, numbers + count, number) - numbers;
            if (at == count) word_masks[count++] = 0;

            numbers[at] = number;
            word_masks[at] |= words << address % line_size / word_size;
            lowest = std::min(lowest, number);
            highest = std::max(highest, number);
        }
    }

    uint64_t numbers[warp_size];
    uint32_t word_masks[warp_size];
    unsigned count = 0;
    uint64_t lowest = UINT64_MAX, highest = 0;
};

uint8_t sectors_with(uint32_t words, bool whole) {
    uint8_t mask = 0;
    for (unsigned sector = 0; sector < line_sectors; ++sector) {
        const auto own = static_cast<uint8_t>(words >> sector * sector_words);
        if (whole ? own == UINT8_MAX : own != 0) mask |= 1U << sector;
    }
    return mask;
}

/// Device memory is read two sectors at a time.
uint8_t with_partners(uint8_t mask) { return mask | (mask & 0b0101) << 1 | (mask & 0b1010) >> 1; }

double bytes_in(unsigned mask) { return std::popcount(mask) * sector_size; }

}  // namespace

Caches::Caches(const DeviceState& device, const Occupancy& occupancy, size_t shared_bytes)
    : device_(device), occupancy_(occupancy) {
    const double storage = device.card.shared_bytes_per_multiprocessor + least_l1_bytes;
    l1_lines_ = (storage / occupancy.resident - static_cast<double>(shared_bytes)) / line_size;
    l2_lines_ = std::max(l1_lines_, device.card.l2_bytes / occupancy.resident_on_card / line_size);
}

void Caches::begin_block(bool is_measured, bool is_long_ago) {
    ++block_;
    turns_.assign(static_cast<size_t>(occupancy_.warps_per_block), {});
    is_measured_ = is_measured;
    is_long_ago_ = is_long_ago;
}

void Caches::end_block() {
    for (auto& [number, line] : lines_) {
        finish_write(line);
        if (line.block == block_ && is_long_ago_) evict(line);
    }
    measured_blocks_ += is_measured_ ? 1 : 0;
}

/// The rest of a sector that is only partly written has to be read.
void Caches::finish_write(Line& line) {
    Misses* const misses = std::exchange(line.writer, nullptr);
    const unsigned partial = line.dirty & ~sectors_with(line.written_words, true) & ~line.in_l2;
    if (misses == nullptr || partial == 0) return;

    misses->read += line.write_weight * bytes_in(partial);
    if (line.is_write_distant) misses->patched_lines += line.write_weight;
}

void Caches::evict(Line& line) {
    finish_write(line);
    line.evicted |= std::exchange(line.in_l2, 0) | std::exchange(line.dirty, 0);
    line.written_words = 0;
}

void Caches::begin_turn(unsigned warp) { turns_[warp] = {++turns_begun_, 0, turns_[warp].lines}; }

Caches::Line& Caches::line_at(uint64_t number, unsigned warp, double now) {
    Line& line = lines_[number];
    Turn& turn = turns_[warp];
    turn.lines += std::exchange(line.turn, turn.number) != turn.number ? 1 : 0;

    // Here a warp has a whole turn to itself. On a card, all the others touch their lines whenever it waits.
    const bool has_waited = now - std::exchange(line.touched_at, now) >= device_.card.l2_latency;
    const double distance = std::max(age_ - line.age, has_waited ? turn.lines_before * occupancy_.warps_per_block : 0);

    const bool is_own = line.block == block_;
    const bool is_in_l1 = is_own && distance <= l1_lines_;
    if (is_own && distance > l2_lines_) evict(line);
    if (!is_in_l1) {
        line.in_l1 = 0;
        ++age_;
    }

    line.block = block_;
    line.age = age_;
    return line;
}

double Caches::access(const Allocation& allocation, const Request& request, double now, double weight, Usage& usage) {
    const Card& card = device_.card;
    const RequestedLines requested(request);
    const bool is_load = request.step == Step::load;
    const bool reads = request.step != Step::store;
    const bool is_spread = static_cast<double>(requested.highest - requested.lowest) * line_size > device_.l2_room();

    Extent& extent = extents_[&allocation];
    extent = {std::min(extent.lowest, requested.lowest), std::max(extent.highest, requested.highest),
              std::max(extent.widest_request, requested.highest - requested.lowest)};

    // A small table that all the blocks read stays in L1 from one to the next.
    const bool is_in_l1 = is_load && has_moved_ && occupancy_.blocks_on_busiest > occupancy_.resident &&
                          extent.bytes() < l1_lines_ * line_size * occupancy_.resident / 2;
    const bool is_wide = requested.count > 1 || std::popcount(sectors_with(requested.word_masks[0], false)) > 1;
    const double memory_latency = is_wide ? card.wide_memory_latency : card.memory_latency;

    Misses& misses = misses_[&allocation];
    if (misses.share < 0) misses.share = device_.is_in_l2(allocation) ? 0 : 1;
    double arrival = now + card.l1_latency;

    for (unsigned i = 0; i < requested.count && !is_in_l1; ++i) {
        Line& line = line_at(requested.numbers[i], request.warp, now);
        const uint8_t wanted = sectors_with(requested.word_masks[i], false);
        const uint8_t from_l2 = is_load ? wanted & ~line.in_l1 : wanted;
        if (from_l2 == 0) {
            // Another warp may have asked for it only a moment ago.
            if (line.arrival > now && line.asker != request.warp) common_waits_ += weight;
            arrival = std::max(arrival, std::min(line.arrival, now + memory_latency));
            continue;
        }

        const uint8_t unheld = from_l2 & ~line.in_l2 & ~line.dirty;
        const uint8_t fetched = reads ? with_partners(unheld) & ~line.in_l2 : 0;
        const uint8_t dirtied = is_load ? 0 : wanted & ~line.dirty;
        const double missed_bytes = weight * (bytes_in(fetched) + bytes_in(dirtied));

        usage[l2_bytes] += weight * bytes_in(from_l2);
        // L2 takes a store's whole sectors together, and patches the others in one by one.
        const int patches = std::popcount<uint8_t>(wanted & ~sectors_with(requested.word_masks[i], true));
        usage[l2_ns] += weight * (is_load ? 1 / card.l2_lines_per_ns : std::max(patches, 1) / card.stored_lines_per_ns);
        usage[fetched_bytes] += missed_bytes * misses.share;
        misses.read += weight * bytes_in(fetched);
        misses.written += weight * bytes_in(dirtied);
        const bool is_distant = is_spread || (wanted & line.evicted) != 0;
        if (is_distant) misses.distant += missed_bytes;
        if (is_distant && fetched != 0) misses.lines += weight;
        if (dirtied != 0)
            std::tie(line.writer, line.write_weight, line.is_write_distant) = std::tuple(&misses, weight, is_distant);

        own_waits_ += is_load ? weight : 0;
        line.asker = request.warp;
        line.in_l1 |= is_load ? wanted : 0;
        line.in_l2 |= fetched;
        line.dirty |= dirtied;
        line.written_words |= is_load ? 0 : requested.word_masks[i];
        line.arrival = now + card.l2_latency + (fetched != 0 ? misses.share : 0) * (memory_latency - card.l2_latency);
        arrival = std::max(arrival, line.arrival);
    }

    // L1 has banks, as shared memory does, and looks up only so many lines a cycle.
    const double cycles = std::max({card.l1_request_cycles, requested.count * card.l1_line_cycles,
                                    static_cast<double>(wavefronts_of(request).actual)});
    usage[l1_cycles] += weight * cycles;
    return arrival + cycles;
}

double Caches::access_local(const Request& request, size_t bytes_per_thread, double now, double weight,
                            Usage& usage) const {
    const Card& card = device_.card;
    const double lines = distinct_addresses(request) * std::max(request.bytes / word_size, 1U);
    const double l1_share =
        std::min(1.0, l1_lines_ * line_size / 2 /
                          (occupancy_.warps_per_block * warp_size * static_cast<double>(bytes_per_thread)));

    // Every store goes through to L2.
    const bool is_load = request.step == Step::load;
    usage[l1_cycles] += weight * lines * card.l1_request_cycles;
    usage[l2_ns] += weight * lines * (is_load ? (1 - l1_share) / card.l2_lines_per_ns : 1 / card.stored_lines_per_ns);
    return now + lines + l1_share * card.l1_latency + (1 - l1_share) * card.l2_latency;
}

/// Each byte of an allocation must be moved once. Beyond that, only what is wanted again much later may have gone.
double Caches::miss_share(const Allocation& allocation, const Misses& misses) const {
    const double scale = occupancy_.blocks / std::max(measured_blocks_, 1.0);
    // A table in which single warps look far and wide may be only a part of its allocation.
    const Extent& extent = extents_.at(&allocation);
    const bool is_table = has_moved_ && 2 * extent.widest_request > extent.highest - extent.lowest;
    const double size = is_table ? extent.bytes() : static_cast<double>(allocation.bytes);

    const double asked = scale * (misses.read + misses.written);
    if (asked == 0 || device_.is_in_l2(allocation)) return 0;

    const double written = std::min(scale * misses.written, size);
    const double once = std::min(scale * misses.read, size) + written;
    const double again = std::min(scale * misses.distant, asked - once) * std::max(0.0, 1 - device_.l2_room() / size);

    // What is written need not leave L2 before the launch ends.
    return (once + again - (size <= device_.l2_room() ? written : 0)) / asked;
}

MemoryTraffic Caches::traffic() const {
    MemoryTraffic total;
    for (const auto& [allocation, misses] : misses_) {
        const double scale = miss_share(*allocation, misses) * occupancy_.blocks / measured_blocks_;
        total.bytes += scale * (misses.read + misses.written);
        total.lines += scale * misses.lines;
        total.patched_lines += scale * misses.patched_lines;
    }
    return total;
}

std::map<const Allocation*, double> Caches::footprints() const {
    std::map<const Allocation*, double> touched;
    for (const auto& [allocation, misses] : misses_) {
        const double bytes = std::max(misses.read, misses.written) * occupancy_.blocks / measured_blocks_;
        touched[allocation] = std::min(bytes, static_cast<double>(allocation->bytes));
    }
    return touched;
}

void Caches::forget_counts() {
    for (auto& [allocation, misses] : misses_) {
        if (misses.read + misses.written > 0) misses = {.share = miss_share(*allocation, misses)};
    }
    measured_blocks_ = 0;
}

}  // namespace warpwise::emulator::estimate
