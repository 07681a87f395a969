#include "emulator/estimate/account.h"

#include <algorithm>

namespace warpwise::emulator::estimate {
namespace {

using child::Record;

void add_cause(Record& record, const Cause& cause) {
    record.add("limit", name_of(cause.limit)).add("cause", cause.words).add("cause_at", cause.place);
}

}  // namespace

void add_seconds(Record& record, const Seconds& seconds) {
    record.add("seconds", seconds.likely).add("least", seconds.least).add("most", seconds.most);
}

void Account::add(const Item& item) {
    const auto [index, is_new] = indices_.try_emplace({item.site, item.name}, entries_.size());
    if (is_new) entries_.push_back({{.name = item.name, .site = item.site}});

    Entry& entry = entries_[index->second];
    ++entry.count;
    entry.total.host_seconds += item.host_seconds;
    entry.total.seconds.least += item.seconds.least;
    entry.total.seconds.likely += item.seconds.likely;
    entry.total.seconds.most += item.seconds.most;
    if (item.seconds.likely < entry.longest) return;

    entry.longest = item.seconds.likely;
    entry.total.cause = item.cause;
    entry.total.floors = item.floors;
}

const std::string& Account::give_up(const std::string& reason) {
    if (no_estimate_.empty()) no_estimate_ = reason;
    return no_estimate_;
}

std::string Account::most_frequent(double seconds) const {
    constexpr uint64_t many_calls = 100;
    constexpr double ms_per_second = 1000;
    const auto most = std::ranges::max_element(entries_, {}, &Entry::count);
    if (most == entries_.end() || most->count < many_calls) return "";

    const std::string time = seconds < 1 ? about(seconds * ms_per_second) + " ms" : about(seconds) + " s";
    return "It had asked for `" + most->total.name + "`, at " + sites.place(most->total.site) + ", " +
           about(static_cast<double>(most->count)) + " times, and would already have taken about " + time +
           " on the card. ";
}

Cause Account::cause_of(const Entry& entry, bool with_count) {
    const Item& total = entry.total;
    if (entry.count == 1 || total.host_seconds <= total.seconds.likely) return total.cause;
    const std::string how_often = with_count ? " " + about(static_cast<double>(entry.count)) + " times" : "";
    return {Limit::launches, sites.place(total.site),
            "the host takes longer to ask for `" + total.name + "`" + how_often + ", at " + sites.place(total.site) +
                ", than the card takes to do it"};
}

Cause Account::main_cause(double seconds) const {
    const auto weight = [](const Entry& entry) {
        return std::max(entry.total.seconds.likely, entry.total.host_seconds);
    };
    Cause longest = cause_of(*std::ranges::max_element(entries_, {}, weight), true);

    double in_kernels = 0;
    double on_link = 0;
    for (const Entry& entry : entries_) {
        if (entry.total.floors) in_kernels += entry.total.seconds.likely;
        if (!entry.total.floors && entry.total.cause.limit == Limit::link) on_link += entry.total.seconds.likely;
    }

    // Both matter, and little of either is hidden behind the other.
    constexpr double large_share = 0.3;
    constexpr double nearly_all = 0.85;
    if (std::min(in_kernels, on_link) < large_share * seconds || seconds < nearly_all * (in_kernels + on_link))
        return longest;
    return {Limit::no_overlap, longest.place,
            "the kernels are busy for only " + about(100 * in_kernels / seconds) +
                "% of the time, because they and the copies take turns"};
}

void Account::describe(Record& record, double seconds) const {
    if (!no_estimate_.empty()) record.add("no_estimate", no_estimate_);
    if (!entries_.empty()) add_cause(record, main_cause(seconds));

    std::vector<Record> parts;
    for (const Entry& entry : entries_) {
        Record& part = parts.emplace_back();
        part.add("name", entry.total.name).add("at", sites.place(entry.total.site)).add("count", entry.count);
        add_seconds(part, entry.total.seconds);
        add_cause(part, cause_of(entry, false));  // the grader may add other parts of the line to its count
        if (!entry.total.floors) continue;

        std::vector<Record> floors;
        for (size_t i = 0; i < entry.total.floors->size(); ++i)
            floors.emplace_back()
                .add("limit", name_of(static_cast<Limit>(i)))
                .add("seconds", entry.total.floors->at(i));
        part.add("floors", floors);
    }
    record.add("parts", parts);
}

}  // namespace warpwise::emulator::estimate
