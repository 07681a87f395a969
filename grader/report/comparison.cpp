#include "report/comparison.h"

#include <fmt/core.h>

#include "report/profile.h"
#include "support/text.h"

namespace warpwise {
namespace {

using Totals = std::map<std::string, uint64_t>;

struct CountRow {
    const char* label;
    std::vector<std::string> counts;  ///< that are added up
};

const CountRow count_rows[] = {{"launches", {"launches"}},
                               {"global requests", {"global_load_requests", "global_store_requests"}},
                               {"global sectors", {"global_load_sectors", "global_store_sectors"}},
                               {"shared wavefronts", {"shared_load_wavefronts", "shared_store_wavefronts"}},
                               {"bank conflicts", {"shared_bank_conflicts"}},
                               {"global atomics", {"global_atomics"}},
                               {"shared atomics", {"shared_atomics"}},
                               {"barriers", {"barriers"}},
                               {"shuffles", {"shuffles"}},
                               {"square roots", {"square_roots"}},
                               {"busiest thread's accesses", {"most_thread_accesses"}},
                               {"bytes to and from the host", {"bytes_over_link"}}};

uint64_t sum_of(const Totals& totals, const CountRow& row) {
    uint64_t sum = 0;
    for (const std::string& name : row.counts) sum += totals.contains(name) ? totals.at(name) : 0;
    return sum;
}

}  // namespace

std::string render_counts(const Result& result, const Style& style, bool by_line) {
    if (result.counted.empty()) return "";
    const InputCounts& own = result.counted.front();
    const Totals& reference = result.reference_counts;

    const auto line = [&](const std::string& label, const std::string& yours, const std::string& theirs) {
        return fmt::format("  {:<27}{:>13}", label, yours) + (reference.empty() ? "" : fmt::format("{:>13}", theirs));
    };
    std::string out =
        style.paragraph("The emulator's counts" + (own.input.empty() ? "" : ", with " + own.input) + ":", 0);
    out += style.dim(line("", "yours", "reference")) + "\n";
    for (const CountRow& row : count_rows) {
        const uint64_t yours = sum_of(own.totals, row);
        const uint64_t theirs = sum_of(reference, row);
        if (yours + theirs != 0) out += line(row.label, with_commas(yours), with_commas(theirs)) + "\n";
    }
    return by_line ? out + "\n" + render_lines(Json::parse(own.lines), style) : out;
}

}  // namespace warpwise
