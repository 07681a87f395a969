#pragma once

#include "emulator/estimate/account.h"
#include "emulator/estimate/schedule.h"

/// The times of what is not a kernel.
namespace warpwise::emulator::estimate {

constexpr double nanosecond = 1e-9;
constexpr double microsecond = 1e-6;

struct Transfer {
    Account::Item item;
    Schedule::Job job;        ///< but for its seconds
    bool holds_host = false;  ///< until it is over
};

/// For asking the card to do something, which takes about `seconds`.
Seconds time_request(double seconds);

/// For a copy or a fill.
Transfer time_transfer(const Operation& operation, const Card& card);

/// For making an allocation, or for freeing it, which takes about as long.
Account::Item time_allocation(const Allocation& allocation, bool is_from_pool, const Card& card);

/// For making a graph ready to launch. Each node is taken to cost what its launch would.
Account::Item time_instantiation(size_t nodes, SiteId site, const Card& card);

/// For pinning memory where it lies, together with letting it go again.
Account::Item time_registering(size_t bytes, SiteId site, const Card& card);

}  // namespace warpwise::emulator::estimate
