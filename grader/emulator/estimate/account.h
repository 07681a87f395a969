#pragma once

#include <map>
#include <optional>
#include <vector>

#include "emulator/estimate/launch_time.h"

namespace warpwise::emulator::estimate {

/// Where the time goes: the launches, copies and allocations, added up by the line that asks for them.
class Account {
public:
    struct Item {
        std::string name;  ///< of the kernel, or the function
        SiteId site = 0;
        Seconds seconds;
        Cause cause;
        std::optional<Floors> floors;  ///< for a launch
        double host_seconds = 0;       ///< that asking for it takes
    };

    void add(const Item& item);

    /// The total has no estimate. Only the first reason is kept, and returned.
    const std::string& give_up(const std::string& reason);

    /// A sentence on what has been asked for most often; empty if nothing stands out.
    std::string most_frequent(double seconds) const;

    /// `seconds` is what it has all taken together.
    void describe(child::Record& record, double seconds) const;

private:
    struct Entry {
        Item total;
        double longest = 0;  ///< of its items, whose cause and floors stand for all
        uint64_t count = 0;
    };

    static Cause cause_of(const Entry& entry, bool with_count);
    Cause main_cause(double seconds) const;

    std::vector<Entry> entries_;
    std::map<std::pair<SiteId, std::string>, size_t> indices_;
    std::string no_estimate_;
};

void add_seconds(child::Record& record, const Seconds& seconds);

}  // namespace warpwise::emulator::estimate
