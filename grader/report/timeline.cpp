#include "report/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/files.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr size_t most_shown = 48;
constexpr size_t label_width = 12;
constexpr size_t cell_width = 8;

std::string short_name(const std::string& kind) {
    static const std::map<std::string, std::string> names{
        {"kernel", "run"}, {"copy-to-device", "in"}, {"copy-to-host", "out"}, {"fill", "set"}, {"prefetch", "pre"}};
    if (names.contains(kind)) return names.at(kind);
    return kind.starts_with("copy") ? "cpy" : "...";
}

std::string describe_operation(const Json& operation) {
    const std::string kind = operation.value("kind", "");
    const std::string what = kind == "kernel"
                                 ? "launch of " + printable(operation.value("name", ""))
                                 : replace_all(kind, "-", " ") + ", " + operation["bytes"].dump() + " bytes";
    const std::string file = printable(fs::path(operation.value("file", "")).filename().string());
    return fmt::format("{:<40} {}:{}", what, file, operation["line"].dump());
}

}  // namespace

std::vector<size_t> timeline_columns(const Json& operations, size_t most) {
    std::vector<size_t> columns;
    for (size_t i = 0; i < std::min(operations.size(), most); ++i) {
        const Json& overlaps = operations[i]["overlaps"];
        const std::string kind = operations[i].value("kind", "");
        size_t column = 0;
        for (size_t earlier = 0; earlier < i; ++earlier) {
            const bool may_overlap = std::find(overlaps.begin(), overlaps.end(), earlier) != overlaps.end();
            const bool shares_link = kind.starts_with("copy-to-") && operations[earlier]["kind"] == kind;
            if (!may_overlap || shares_link) column = std::max(column, columns[earlier] + 1);
        }
        columns.push_back(column);
    }
    return columns;
}

std::string render_timeline(const Json& operations, const Style& style) {
    const std::vector<size_t> columns = timeline_columns(operations, most_shown);
    if (columns.empty()) return "\nNothing was copied or launched on the emulator, so there is no timeline.\n";

    // A timeline that is wider than the terminal is cut into bands, one below another.
    const size_t columns_in_a_band = (std::max(style.width, 4 * label_width) - label_width) / cell_width;
    std::map<size_t, std::map<int, std::string>> bands;
    std::string list;
    for (size_t i = 0; i < columns.size(); ++i) {
        std::string& row = bands[columns[i] / columns_in_a_band][operations[i].value("stream", 0)];
        row.resize(columns[i] % columns_in_a_band * cell_width, ' ');
        row += fmt::format("[{:>2} {:<3}]", i + 1, short_name(operations[i].value("kind", "")));
        list += fmt::format("  {:>2}  {}\n", i + 1, describe_operation(operations[i]));
    }

    std::string out = "\n" + style.bold("Timeline") + ": order, not time. What shares a column may run at once.\n";
    for (const auto& [band, rows] : bands) {
        out += band == 0 ? "\n" : style.dim("  and then") + "\n";
        for (const auto& [stream, row] : rows) out += fmt::format("  stream {:<2} {}\n", stream, row);
    }
    out += "\n" + list;
    if (operations.size() > most_shown) out += fmt::format("  ... and {} more\n", operations.size() - most_shown);
    return out;
}

}  // namespace warpwise
