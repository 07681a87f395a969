#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace warpwise {

/// A CSV file as spreadsheets save it.
class Sheet {
public:
    using Row = std::vector<std::string>;

    /// The separator is the one by which the highest row, near the top, passes `is_header`. `name` is for Errors, and
    /// `expected` says in them what such a row has.
    Sheet(std::string bytes, std::string name, const std::function<bool(const Row&)>& is_header,
          const std::string& expected);

    /// UTF-8, with no space around the cells. Rows above the header are left out, and short rows filled.
    const std::vector<Row>& rows() const { return rows_; }

    /// Found whatever its case.
    std::optional<size_t> column(const std::string& heading) const;

    /// As in "grades.csv:12".
    std::string place(size_t row) const;

    bool has_decimal_commas() const;

    char separator() const { return separator_; }

    /// These rows in UTF-8, with this file's line ends, and its byte order mark if it has one.
    std::string like_this(const std::vector<Row>& rows, char separator, bool quotes_all) const;

    /// The cell under that heading; empty if there is no such column.
    std::string cell(size_t row, const std::string& heading) const;

    /// It is an Error if the row has a cell under no heading, as a stray comma makes.
    void require_heading_for_each_cell(size_t row) const;

private:
    struct Span {
        size_t start;
        size_t end;
    };

    void parse();

    std::string bytes_;
    std::string name_;
    char separator_ = ',';
    std::vector<Row> rows_;
    std::vector<std::vector<Span>> spans_;
};

/// Whatever its case. `heading` is in lower case.
bool has_cell(const Sheet::Row& row, const std::string& heading);

/// A number with a decimal point or comma.
std::optional<double> to_number(const std::string& text);

/// One line of CSV. A cell that a spreadsheet would take for a formula gets an apostrophe before it.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace warpwise
