#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace warpwise {

constexpr int64_t seconds_per_day = 86'400;

/// A date and a time, as a clock on some wall showed them.
struct Moment {
    int64_t wall_seconds = 0;       ///< since that clock showed the start of 1970
    std::optional<int> utc_offset;  ///< in seconds, if it is known
};

/// Nothing if there is no such date or time.
std::optional<Moment> moment_of(int year, int month, int day, int hour, int minute, int second);

/// Reads "2027-01-20 23:59:00 -05:00", "2027-01-20-23-59-00", "Jan 20, 2027 1159 PM" and "Wednesday, 20 January 2027,
/// 11:59 PM", with the month in English, French, German or Spanish. 01/02/2027 could be either of two days, and is not read.
std::optional<Moment> read_moment(std::string_view text);

/// As in "2027-01-20 23:59".
std::string moment_text(const Moment& moment);

/// A moment with no offset is taken to be on the other's clock. But against one that has an offset, a `due` with none
/// is in this machine's zone.
int64_t seconds_after(const Moment& due, const Moment& moment);

}  // namespace warpwise
