#include "emulator/estimate/host_calls.h"

namespace warpwise::emulator::estimate {
namespace {

// What the driver and the host's memory do varies far more than what the card does.
constexpr double spread_on_device = 1.15;
constexpr double spread_on_link = 1.3;
constexpr double spread_of_request = 1.4;
constexpr double spread_on_host = 2.5;

/// The driver takes so small a copy from pageable memory along with the command.
constexpr size_t most_inline_bytes = 64 << 10;

/// It hands out anything smaller than this from pieces that it already has.
constexpr size_t least_large_allocation = 1 << 20;

Seconds with_spread(double seconds, double spread) { return {seconds / spread, seconds, seconds * spread}; }

}  // namespace

Seconds time_request(double seconds) { return with_spread(seconds, spread_of_request); }

Transfer time_transfer(const Operation& operation, const Card& card) {
    const auto bytes = static_cast<double>(operation.bytes);
    const std::string place = sites.place(operation.site);
    const std::string what = "`" + operation.name + "` at " + place;
    Transfer transfer{{.name = operation.name, .site = operation.site, .host_seconds = card.launch_us * microsecond}};

    if (operation.work == Work::fill || operation.work == Work::copy_on_device) {
        const double rate = operation.work == Work::fill ? card.fill_bytes_per_ns : card.device_copy_bytes_per_ns;
        transfer.item.seconds =
            with_spread(card.empty_kernel_us * microsecond + bytes / rate * nanosecond, spread_on_device);
        transfer.item.cause = {Limit::memory, place, what + " writes " + about_bytes(bytes) + " of device memory"};
        transfer.job.engine = Schedule::Engine::multiprocessors;
        return transfer;
    }

    transfer.holds_host = operation.pageable && operation.bytes > most_inline_bytes;
    const bool is_upload = operation.work == Work::copy_to_device;
    double rate = is_upload ? card.upload_bytes_per_ns : card.download_bytes_per_ns;
    if (operation.pageable) rate = is_upload ? card.pageable_upload_bytes_per_ns : card.pageable_download_bytes_per_ns;
    transfer.item.seconds = with_spread(card.small_copy_us * microsecond + bytes / rate * nanosecond,
                                        operation.pageable ? spread_on_host : spread_on_link);
    transfer.item.cause = {Limit::link, place,
                           what + " moves " + about_bytes(bytes) + " over the link" +
                               (transfer.holds_host ? ", and the host's side is not pinned" : "")};

    const bool has_own_engine = !is_upload && card.copy_engines > 1;
    transfer.job = {.engine = has_own_engine ? Schedule::Engine::download : Schedule::Engine::upload,
                    .load = rate / card.two_way_bytes_per_ns};

    return transfer;
}

Account::Item time_registering(size_t bytes, SiteId site, const Card& card) {
    const auto size = static_cast<double>(bytes);
    const std::string place = sites.place(site);
    return {"cudaHostRegister",
            site,
            with_spread(size / card.registering_bytes_per_ns * nanosecond, spread_on_host),
            {Limit::allocation, place,
             "`cudaHostRegister` at " + place + " has to pin " + about_bytes(size) + ", page by page"}};
}

Account::Item time_instantiation(size_t nodes, SiteId site, const Card& card) {
    const std::string place = sites.place(site);
    return {"cudaGraphInstantiate",
            site,
            with_spread(static_cast<double>(nodes) * card.launch_us * microsecond, spread_on_host),
            {Limit::launches, place, "`cudaGraphInstantiate` at " + place + " has to prepare every node of the graph"}};
}

Account::Item time_allocation(const Allocation& allocation, bool is_from_pool, const Card& card) {
    const auto bytes = static_cast<double>(allocation.bytes);
    double seconds = std::max(card.allocation_us * microsecond, bytes / card.allocation_bytes_per_ns * nanosecond);
    double least = seconds;
    if (allocation.space == Space::pinned) {
        least = seconds = std::max(card.pinning_us * microsecond, bytes / card.pinning_bytes_per_ns * nanosecond);
    } else if (allocation.bytes < least_large_allocation || is_from_pool) {
        // Which it is depends on what else has been allocated.
        least = card.small_allocation_us * microsecond;
    }

    const std::string place = sites.place(allocation.made_at);
    Account::Item item{.name = std::string(allocation.made_by) + ", and its freeing", .site = allocation.made_at};
    item.seconds = {least / spread_on_host / 2, least / 2, seconds * spread_on_host / 2};
    item.cause = {Limit::allocation, place,
                  "`" + std::string(allocation.made_by) + "` at " + place + " has to ask the driver for memory"};
    return item;
}

}  // namespace warpwise::emulator::estimate
