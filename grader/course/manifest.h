#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace warpwise {

/// A TOML file of the course. Whatever is wrong with it is thrown as an Error that gives the file, line and cause.
class Manifest {
public:
    static constexpr int format = 1;

    /// `keys` are those that it may have, besides `format`.
    Manifest(const fs::path& path, const std::vector<std::string>& keys);
    ~Manifest();

    // Without a fallback, the key is required.
    std::string text(const std::string& key, const std::optional<std::string>& fallback = {}) const;
    int positive(const std::string& key, std::optional<int> fallback = {}) const;
    bool flag(const std::string& key, bool fallback) const;
    std::vector<std::string> texts(const std::string& key) const;
    std::map<std::string, std::string> named_texts(const std::string& key) const;
    std::map<std::string, double> named_numbers(const std::string& key) const;
    std::map<std::string, int64_t> named_counts(const std::string& key) const;

    [[noreturn]] void reject(const std::string& key, const std::string& cause) const;

private:
    struct Table;

    fs::path path_;
    std::unique_ptr<Table> table_;
};

}  // namespace warpwise
