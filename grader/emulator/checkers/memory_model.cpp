#include "emulator/checkers/memory_model.h"

#include <algorithm>
#include <bit>

#include "emulator/execution/thread.h"

namespace warpwise::emulator {
namespace {

constexpr unsigned sector_bytes = 32;
constexpr unsigned banks = 32;
constexpr unsigned bank_bytes = 4;

/// The distinct addresses of some of the request's lanes, in units of `unit` bytes and in order.
struct DistinctAddresses {
    DistinctAddresses(const Request& request, uint32_t lanes, unsigned unit) {
        const int shift = std::countr_zero(unit);
        for (; lanes != 0; lanes &= lanes - 1) values[count++] = request.addresses[std::countr_zero(lanes)] >> shift;
        if (!std::is_sorted(values, values + count)) std::sort(values, values + count);
        count = std::unique(values, values + count) - values;
    }

    uint64_t values[warp_size];
    unsigned count = 0;
};

/// As most requests are: the lanes' addresses all lie within one row of the banks.
bool is_in_one_row(const Request& request, uint32_t lanes) {
    // The commonest case has a test that the compiler can vectorise: a whole warp, whose first lane is the lowest.
    if (lanes == UINT32_MAX) {
        uint64_t distances = 0;
        for (unsigned lane = 0; lane < warp_size; ++lane)
            distances |= request.addresses[lane] / bank_bytes - request.addresses[0] / bank_bytes;
        if (distances < banks) return true;
    }

    uint64_t lowest = UINT64_MAX;
    uint64_t highest = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        lowest = std::min(lowest, request.addresses[std::countr_zero(lanes)]);
        highest = std::max(highest, request.addresses[std::countr_zero(lanes)]);
    }
    return highest / bank_bytes - lowest / bank_bytes < banks;
}

/// The most distinct addresses that these lanes ask of any one bank.
unsigned conflict_degree(const Request& request, uint32_t lanes) {
    if (is_in_one_row(request, lanes)) return 1;

    const unsigned unit = std::max(request.bytes, bank_bytes);
    const unsigned slots = banks * bank_bytes / unit;  // a wide access takes neighbouring banks together
    const DistinctAddresses distinct(request, lanes, unit);

    uint8_t addresses_in_bank[banks] = {};
    unsigned most = 0;
    for (unsigned i = 0; i < distinct.count; ++i)
        most = std::max<unsigned>(most, ++addresses_in_bank[distinct.values[i] & (slots - 1)]);
    return most;
}

/// Whether every active lane asks for the same address as the lane `distance` away, where that is active too.
bool is_paired(const Request& request, unsigned distance) {
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        const unsigned other = lane ^ distance;
        const bool both = (request.lanes >> lane & request.lanes >> other & 1) != 0;
        if (both && request.addresses[lane] != request.addresses[other]) return false;
    }
    return true;
}

}  // namespace

unsigned distinct_addresses(const Request& request) { return DistinctAddresses(request, request.lanes, 1).count; }

Cost sectors_of(const Request& request) {
    const DistinctAddresses addresses(request, request.lanes, 1);
    unsigned sectors = 1;
    for (unsigned i = 1; i < addresses.count; ++i) {
        if (addresses.values[i] / sector_bytes != addresses.values[i - 1] / sector_bytes) ++sectors;
    }
    return {sectors, (addresses.count * request.bytes + sector_bytes - 1) / sector_bytes};
}

Cost wavefronts_of(const Request& request) {
    // A pass moves 128 bytes, so wide accesses go half or a quarter of a warp at a time. A load in which neighbouring
    // lanes pair up needs only half as many passes.
    unsigned lanes_per_pass = banks * bank_bytes / std::max(request.bytes, bank_bytes);
    if (lanes_per_pass < warp_size && request.step == Step::load && (is_paired(request, 1) || is_paired(request, 2)))
        lanes_per_pass *= 2;

    Cost cost{0, 0};
    for (unsigned first = 0; first < warp_size; first += lanes_per_pass) {
        const auto lanes = static_cast<uint32_t>(request.lanes & ((uint64_t{1} << lanes_per_pass) - 1) << first);
        if (lanes == 0) continue;
        cost.actual += conflict_degree(request, lanes);
        ++cost.ideal;
    }
    return cost;
}

}  // namespace warpwise::emulator
