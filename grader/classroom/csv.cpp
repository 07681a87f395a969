#include "classroom/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "classroom/names.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr size_t deepest_header = 20;

std::string in_quotes(const std::string& cell) { return '"' + replace_all(cell, "\"", "\"\"") + '"'; }

/// Windows has these letters, which names need, where Latin-1 has control characters.
std::string as_utf8(std::string cell) {
    cell = to_utf8(cell);
    for (const auto& [control, letter] : {std::pair{"\u008A", "Š"},
                                          {"\u009A", "š"},
                                          {"\u008E", "Ž"},
                                          {"\u009E", "ž"},
                                          {"\u008C", "Œ"},
                                          {"\u009C", "œ"},
                                          {"\u009F", "Ÿ"},
                                          {"\u0092", "'"}})
        cell = replace_all(cell, control, letter);
    return cell;
}

}  // namespace

Sheet::Sheet(std::string bytes, std::string name, const std::function<bool(const Row&)>& is_header,
             const std::string& expected)
    : bytes_(std::move(bytes)), name_(std::move(name)) {
    if (bytes_.starts_with("PK\x03\x04")) throw Error(name_ + " is a workbook. Save it as CSV.");
    if (is_utf16(bytes_)) bytes_ = std::string(byte_order_mark) + decode_text(bytes_).value_or("");

    // Under the wrong separator a later row, such as that of "Student, Test", may pass for the header.
    size_t highest = deepest_header;
    char best = ',';
    for (const char separator : {',', ';', '\t', '|'}) {
        separator_ = separator;
        parse();
        const size_t row = std::ranges::find_if(rows_, is_header) - rows_.begin();
        if (row >= std::min(highest, rows_.size())) continue;
        highest = row;
        best = separator;
    }
    if (highest == deepest_header) throw Error(name_ + " has no row of headings with " + expected);

    separator_ = best;
    parse();
    const auto above = static_cast<long>(highest);
    rows_.erase(rows_.begin(), rows_.begin() + above);
    spans_.erase(spans_.begin(), spans_.begin() + above);
    const Span last = spans_.back().back();
    const std::string_view tail = trim(std::string_view(bytes_).substr(last.start));
    if (tail.starts_with('"') && std::count(tail.begin(), tail.end(), '"') % 2 == 1)
        throw Error(place(rows_.size() - 1) + ": a quotation mark is never closed");
    for (Row& row : rows_) row.resize(std::max(row.size(), rows_.front().size()));
}

void Sheet::parse() {
    rows_.assign(1, {});
    spans_.assign(1, {});
    size_t at = 0;
    while (std::string_view(bytes_).substr(at).starts_with(byte_order_mark)) at += byte_order_mark.size();
    for (;;) {
        const size_t start = at;
        std::string cell;
        for (bool is_quoted = false; at < bytes_.size() && (is_quoted || (bytes_[at] != separator_ &&
                                                                          bytes_[at] != '\r' && bytes_[at] != '\n'));
             ++at) {
            if (bytes_[at] != '"' || (!is_quoted && !trim(cell).empty())) {
                cell += bytes_[at];
            } else if (is_quoted && bytes_[at + 1] == '"') {
                cell += bytes_[++at];
            } else {
                is_quoted = !is_quoted;
            }
        }
        rows_.back().emplace_back(trim(replace_all(as_utf8(cell), "\u00A0", " ")));
        spans_.back().push_back({start, at});
        if (at == bytes_.size()) return;
        if (bytes_[at] != separator_) {
            rows_.emplace_back();
            spans_.emplace_back();
        }
        at += bytes_.compare(at, 2, "\r\n") == 0 ? 2 : 1;
    }
}

std::optional<size_t> Sheet::column(const std::string& heading) const {
    const Row& header = rows_.front();
    const auto found = std::find_if(header.begin(), header.end(),
                                    [&](const std::string& each) { return lower_case(each) == lower_case(heading); });
    return found == header.end() ? std::nullopt : std::optional<size_t>(found - header.begin());
}

std::string Sheet::place(size_t row) const {
    const auto end = bytes_.begin() + static_cast<long>(spans_[row].front().start);
    return fmt::format("{}:{}", name_, std::count(bytes_.begin(), end, contains(bytes_, "\n") ? '\n' : '\r') + 1);
}

bool Sheet::has_decimal_commas() const {
    long commas = 0;
    for (const Row& row : rows_) {
        for (const std::string& cell : row)
            commas += !to_number(cell) ? 0 : contains(cell, ",") ? 1 : contains(cell, ".") ? -1 : 0;
    }
    return commas > 0 || (commas == 0 && separator_ == ';');
}

std::string Sheet::like_this(const std::vector<Row>& rows, char separator, bool quotes_all) const {
    std::string out(bytes_.starts_with(byte_order_mark) ? byte_order_mark : "");
    for (Row row : rows) {
        for (std::string& cell : row) {
            if (quotes_all || cell.find_first_of({separator, '"', '\r', '\n'}) != cell.npos) cell = in_quotes(cell);
        }
        out += join(row, {&separator, 1}) + (contains(bytes_, "\r\n") ? "\r\n" : "\n");
    }
    return out;
}

std::string Sheet::cell(size_t row, const std::string& heading) const {
    const std::optional<size_t> found = column(heading);
    return found ? rows_[row][*found] : "";
}

void Sheet::require_heading_for_each_cell(size_t row) const {
    for (size_t i = 0; i < rows_[row].size(); ++i) {
        if (rows_[row][i].empty() || (i < rows_[0].size() && !rows_[0][i].empty())) continue;
        throw Error(place(row) + ": \"" + rows_[row][i] +
                    "\" is under no heading. Put a cell that has a comma in quotation marks.");
    }
}

bool has_cell(const Sheet::Row& row, const std::string& heading) {
    return std::ranges::any_of(row, [&](const std::string& cell) { return lower_case(cell) == heading; });
}

std::optional<double> to_number(const std::string& text) {
    const std::string plain = replace_all(text, ",", ".");
    double value = 0;
    const auto [end, error] =
        std::from_chars(plain.data(), plain.data() + plain.size(), value, std::chars_format::fixed);
    return error == std::errc() && end == plain.data() + plain.size() && std::isfinite(value) ? std::optional(value)
                                                                                              : std::nullopt;
}

std::string csv_line(const std::vector<std::string>& cells) {
    std::vector<std::string> written;
    for (const std::string& text : cells) {
        std::string cell = printable(text);
        if (!trim(cell).empty() && contains("=+-@", trim(cell).substr(0, 1))) cell.insert(0, "'");
        written.push_back(cell.find_first_of(",;\"\n\t") == std::string::npos ? cell : in_quotes(cell));
    }
    return join(written, ",") + "\r\n";
}

}  // namespace warpwise
