#include "emulator/estimate/atomics.h"

#include <algorithm>
#include <bitset>
#include <span>

#include "emulator/ptx/lanes.h"

namespace warpwise::emulator::estimate {
namespace {

/// The size of the table for which a card's `small_table_atomic_ns` is measured.
constexpr uint64_t table_size = 1 << 10;

std::vector<uint64_t> sorted_addresses(const Request& request) {
    std::vector<uint64_t> addresses;
    for (const int lane : ptx::LanesOf(request.lanes)) addresses.push_back(request.addresses[lane]);
    std::ranges::sort(addresses);
    return addresses;
}

unsigned longest_run(std::span<const uint64_t> sorted) {
    unsigned longest = 0;
    for (unsigned i = 0, run = 0; i < sorted.size(); ++i) {
        run = i > 0 && sorted[i] == sorted[i - 1] ? run + 1 : 1;
        longest = std::max(longest, run);
    }
    return longest;
}

}  // namespace

unsigned most_at_one_address(const Request& request) { return longest_run(sorted_addresses(request)); }

void Atomics::charge(Place& place, double ns, double atomics) const {
    place.is_shared |= place.atomics != 0 && place.last_block != blocks_;
    place.last_block = blocks_;
    place.ns += ns;
    place.atomics += atomics;
}

void Atomics::add(const Request& request, bool is_simple, double weight) {
    std::vector<uint64_t> addresses = sorted_addresses(request);
    atomics_ += weight * static_cast<double>(addresses.size());
    if (is_simple && addresses.front() == addresses.back()) addresses.resize(1);

    // A card's figure for a table is for each of 32 random words, which lie in about 20 of its sectors.
    constexpr double lanes_per_sector = warp_size / 20.4;
    constexpr double line_words = 1.0 * line_size / sizeof(float);
    const double same_address_ns = is_simple ? card_.same_address_integer_atomic_ns : card_.same_address_atomic_ns;

    for (auto first = addresses.begin(); first != addresses.end();) {
        const auto end = std::upper_bound(first, addresses.end(), *first | (line_size - 1));
        const auto count = static_cast<double>(end - first);
        const double ns =
            std::max(longest_run({first, end}) * same_address_ns, count / line_words * card_.same_line_atomic_ns);

        std::bitset<line_size / sector_size> touched;
        for (const uint64_t address : std::span(first, end)) touched.set(address % line_size / sector_size);

        charge(lines_[*first / line_size], weight * ns, weight * count);
        charge(tables_[*first / table_size],
               weight * static_cast<double>(touched.count()) * lanes_per_sector * card_.small_table_atomic_ns,
               weight * count);

        // Lanes that want one word are served one after another.
        const size_t turns = touched.count() + longest_run({first, end}) - 1;
        scattered_ns_ += weight * static_cast<double>(turns) * card_.scattered_atomic_ns;
        first = end;
    }
}

Atomics::Queue Atomics::longest_queue(double blocks) const {
    const double scale = blocks / std::max(blocks_, 1U);
    Queue longest{scale * scattered_ns_, scale * atomics_, false};
    for (const auto* places : {&lines_, &tables_}) {
        for (const auto& [number, place] : *places) {
            const double factor = place.is_shared ? scale : 1;
            if (factor * place.ns > longest.ns) longest = {factor * place.ns, factor * place.atomics, true};
        }
    }
    return longest;
}

}  // namespace warpwise::emulator::estimate
