#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "report/result.h"
#include "support/files.h"

namespace warpwise {

/// Tells the author's own files from all others, and says what to call them.
class SourceMap {
public:
    /// For a program that is built where it lies: every file is the author's but the system's and ours.
    SourceMap() = default;

    /// For files that are built from copies in the cache: `shown` has the name to show for each file name.
    explicit SourceMap(std::map<std::string, std::string> shown) : shown_(std::move(shown)) {}

    /// `file` is as a compiler or debugger names it, relative to `folder`. Nothing if it is not the author's.
    std::optional<Location> locate(const fs::path& folder, const std::string& file, int line) const;

    /// The file to blame when no line can be.
    Location main_file() const { return {shown_ && !shown_->empty() ? shown_->begin()->second : ""}; }

private:
    std::optional<std::map<std::string, std::string>> shown_;
};

}  // namespace warpwise
