#include "course/manifest.h"

#include <toml++/toml.h>

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace warpwise {

struct Manifest::Table {
    toml::table values;
};

Manifest::Manifest(const fs::path& path, const std::vector<std::string>& keys)
    : path_(path), table_(std::make_unique<Table>()) {
    const std::optional<std::string> contents = decode_text(read_file(path));
    if (!contents) throw Error(display_path(path) + ":1: this is not a text file");
    try {
        table_->values = toml::parse(to_utf8(*contents));
    } catch (const toml::parse_error& error) {
        throw Error(display_path(path) + ":" + std::to_string(error.source().begin.line) + ": " +
                    std::string(error.description()));
    }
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
    if (!value || *value < 1 || *value > 1'000'000) reject(key, "must be a whole number from 1 to 1000000");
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

std::map<std::string, double> Manifest::named_numbers(const std::string& key) const {
    const toml::table* table = table_->values[key].as_table();
    if (table == nullptr) reject(key, "must be a table of numbers, after every other key");
    std::map<std::string, double> values;
    for (const auto& [name, value] : *table) {
        const double number = values[std::string(name.str())] = value.is_number() ? value.value_or(0.0) : 0;
        if (!(number > 0 && number <= 1'000'000))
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
