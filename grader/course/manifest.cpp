#include "course/manifest.h"

#define TOML_MAX_NESTED_VALUES 32
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

/// Where the comment or string that starts at `at` ends.
size_t end_of_quotation(std::string_view text, size_t at) {
    const std::string triple(3, text[at]);
    const bool is_comment = text[at] == '#';
    std::string closing = text.substr(at).starts_with(triple) ? triple : std::string(1, text[at]);
    if (is_comment) closing = "\n";

    size_t end = at + closing.size();
    while (end < text.size() && !text.substr(end).starts_with(closing))
        end += text[at] == '"' && text[end] == '\\' ? 2 : 1;
    if (closing == triple) end = std::min(text.find_first_not_of(text[at], end), text.size()) - closing.size();
    return is_comment ? end : end + closing.size();
}

/// The parser limits how deep values go, but would follow a dotted key until the stack ran out.
void require_shallow_keys(std::string_view text, const fs::path& path) {
    int parts = 1;
    for (size_t at = 0; at < text.size();
         at = contains("#\"'", text.substr(at, 1)) ? end_of_quotation(text, at) : at + 1) {
        if (contains("\n=,", text.substr(at, 1))) parts = 1;
        if (text[at] != '.' || ++parts <= TOML_MAX_NESTED_VALUES) continue;
        throw Error(display_path(path) + ":" + std::to_string(std::ranges::count(text.substr(0, at), '\n') + 1) +
                    ": this key is nested more than " + std::to_string(TOML_MAX_NESTED_VALUES) + " deep");
    }
}

toml::table parse(const fs::path& path) {
    const std::optional<std::string> contents = decode_text(read_file(path));
    if (!contents) throw Error(display_path(path) + ":1: this is not a text file");
    require_shallow_keys(*contents, path);
    try {
        return toml::parse(to_utf8(*contents));
    } catch (const toml::parse_error& error) {
        throw Error(display_path(path) + ":" + std::to_string(error.source().begin.line) + ": " +
                    std::string(error.description()));
    }
}

/// A date alone means the end of that day.
std::optional<Moment> moment_in(const toml::node& node) {
    if (const std::optional<toml::date> day = node.value_exact<toml::date>())
        return moment_of(day->year, day->month, day->day, 23, 59, 59);
    const std::optional<toml::date_time> when = node.value_exact<toml::date_time>();
    if (!when) return std::nullopt;

    const auto& [date, time, offset] = *when;
    std::optional<Moment> moment = moment_of(date.year, date.month, date.day, time.hour, time.minute, time.second);
    if (moment && offset) moment->utc_offset = offset->minutes * 60;
    return moment;
}

constexpr const char* a_moment = "a date and time with no quotation marks, as in 2027-01-20T23:59:00";

}  // namespace

struct Manifest::Table {
    toml::table values;
};

Manifest::Manifest(const fs::path& path, const std::vector<std::string>& keys)
    : path_(path), table_(std::make_unique<Table>(Table{parse(path)})) {
    if (positive("format") > format) reject("format", "is newer than this version of Warpwise can read");

    for (const auto& [name, value] : table_->values) {
        const std::string key(name.str());
        if (key == "format" || std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
        const std::optional<std::string> meant = closest(key, keys);
        reject(key, "is not a known key. " +
                        (meant ? "Did you mean `" + *meant + "`?" : "The keys are: " + join(keys, ", ")));
    }
}

Manifest::~Manifest() = default;

std::string Manifest::text_without(const fs::path& path, const std::vector<std::string>& keys) {
    toml::table values = parse(path);
    size_t removed = 0;
    for (const std::string& key : keys) removed += values.erase(key);
    if (removed == 0) return read_file(path);

    std::ostringstream text;
    text << values << '\n';
    return text.str();
}

bool Manifest::has(const std::string& key) const { return table_->values.contains(key); }

double Manifest::number(const std::string& key, double most, double fallback) const {
    if (!has(key)) return fallback;
    const double value = table_->values[key].is_number() ? table_->values[key].value_or(-1.0) : -1;
    if (!(value >= 0 && value <= most))
        reject(key, "must be a number from 0 to " + std::to_string(static_cast<long>(most)));
    return value;
}

Moment Manifest::moment(const std::string& key) const {
    const std::optional<Moment> value = has(key) ? moment_in(*table_->values.get(key)) : std::nullopt;
    if (!value) reject(key, std::string("must be ") + a_moment);
    return *value;
}

std::map<std::string, Moment> Manifest::named_moments(const std::string& key) const {
    std::map<std::string, Moment> values;
    if (!has(key)) return values;
    const toml::table* table = table_->values[key].as_table();
    if (table == nullptr) reject(key, "must be a table of dates, after every other key");
    for (const auto& [name, value] : *table) {
        const std::optional<Moment> moment = moment_in(value);
        if (!moment)
            reject(key, "must give `" + std::string(name.str()) + "` " + a_moment + ". An email needs quotation marks");
        values[std::string(name.str())] = *moment;
    }
    return values;
}

void Manifest::reject(const std::string& key, const std::string& cause) const {
    const toml::node* node = table_->values.get(key);
    throw Error(display_path(path_) + ":" + std::to_string(node != nullptr ? node->source().begin.line : 1) + ": `" +
                key + "` " + (node != nullptr ? cause : "is missing"));
}

std::string Manifest::text(const std::string& key, const std::optional<std::string>& fallback) const {
    if (fallback && !table_->values.contains(key)) return *fallback;
    const std::optional<std::string> value = table_->values[key].value_exact<std::string>();
    if (!value || trim(*value).empty()) reject(key, "must be some text, in quotation marks");
    return *value;
}

int Manifest::positive(const std::string& key, std::optional<int> fallback) const {
    if (fallback && !table_->values.contains(key)) return *fallback;
    const std::optional<int64_t> value = table_->values[key].value_exact<int64_t>();
    if (!value || *value < 1 || *value > largest_value) reject(key, "must be a whole number from 1 to 1000000");
    return static_cast<int>(*value);
}

bool Manifest::flag(const std::string& key, bool fallback) const {
    if (!table_->values.contains(key)) return fallback;
    const std::optional<bool> value = table_->values[key].value_exact<bool>();
    if (!value) reject(key, "must be true or false");
    return *value;
}

std::map<std::string, std::string> Manifest::named_texts(const std::string& key) const {
    std::map<std::string, std::string> values;
    if (!table_->values.contains(key)) return values;
    const toml::table* table = table_->values[key].as_table();
    if (table == nullptr || !(table->empty() || table->is_homogeneous<std::string>()))
        reject(key, "must be a table of texts, after every other key");
    for (const auto& [name, value] : *table) values[std::string(name.str())] = trim(value.as_string()->get());
    return values;
}

std::map<std::string, double> Manifest::named_numbers(const std::string& key, double most) const {
    const toml::table* table = table_->values[key].as_table();
    if (table == nullptr) reject(key, "must be a table of numbers, after every other key");

    std::map<std::string, double> values;
    for (const auto& [name, value] : *table) {
        const double number = values[std::string(name.str())] = value.is_number() ? value.value_or(0.0) : 0;
        if (!(number > 0 && number <= most))
            reject(key, "must give `" + std::string(name.str()) + "` a number above 0");
    }
    return values;
}

std::map<std::string, int64_t> Manifest::named_counts(const std::string& key) const {
    std::map<std::string, int64_t> values;
    if (!table_->values.contains(key)) return values;
    const toml::table* table = table_->values[key].as_table();
    if (table == nullptr) reject(key, "must be a table of whole numbers, after every other key");
    for (const auto& [name, value] : *table) {
        const int64_t count = values[std::string(name.str())] = value.value_exact<int64_t>().value_or(0);
        if (count < 1) reject(key, "must give `" + std::string(name.str()) + "` a whole number above 0");
    }
    return values;
}

std::vector<std::string> Manifest::texts(const std::string& key) const {
    std::vector<std::string> values;
    if (!table_->values.contains(key)) return values;
    const toml::array* list = table_->values[key].as_array();
    if (list == nullptr || !(list->empty() || list->is_homogeneous<std::string>()))
        reject(key, R"(must be a list of texts, like ["a", "b"])");
    for (const toml::node& item : *list) values.emplace_back(trim(item.as_string()->get()));
    return values;
}

}  // namespace warpwise
