#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"
#include "support/moment.h"

namespace warpwise {

/// A TOML file of the course. Whatever is wrong with it is thrown as an Error that gives the file, line and cause.
class Manifest {
public:
    static constexpr int format = 1;
    static constexpr int largest_value = 1'000'000;

    /// `keys` are those that it may have, besides `format`.
    Manifest(const fs::path& path, const std::vector<std::string>& keys);
    ~Manifest();

    /// The file's text, less those keys. If it has any of them, its comments go too.
    static std::string text_without(const fs::path& path, const std::vector<std::string>& keys);

    bool has(const std::string& key) const;

    // Without a fallback, the key is required.
    std::string text(const std::string& key, const std::optional<std::string>& fallback = {}) const;
    int positive(const std::string& key, std::optional<int> fallback = {}) const;
    double number(const std::string& key, double most, double fallback) const;  ///< from 0
    Moment moment(const std::string& key) const;
    bool flag(const std::string& key, bool fallback) const;
    std::vector<std::string> texts(const std::string& key) const;
    std::map<std::string, std::string> named_texts(const std::string& key) const;
    std::map<std::string, double> named_numbers(const std::string& key, double most = largest_value) const;
    std::map<std::string, int64_t> named_counts(const std::string& key) const;
    std::map<std::string, Moment> named_moments(const std::string& key) const;

    [[noreturn]] void reject(const std::string& key, const std::string& cause) const;

private:
    struct Table;

    fs::path path_;
    std::unique_ptr<Table> table_;
};

}  // namespace warpwise
