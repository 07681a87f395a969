#include "toolchain/source_map.h"

#include "process/machine.h"
#include "support/text.h"
#include "toolchain/cache.h"

namespace warpwise {
namespace {

/// nvcc may be a link or a script, so its own path does not say where its headers are.
bool is_in_toolkit(const fs::path& path) {
    std::error_code error;
    for (fs::path folder = path.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (folder.filename() == "include" && fs::exists(folder / "crt/host_runtime.h", error)) return true;
    }
    return false;
}

bool is_system_file(const fs::path& path) {
    const std::string name = path.string();
    return is_in_toolkit(path) || name.starts_with(runtime_folder().string() + "/") ||
           name.starts_with("/usr/include/") || name.starts_with("/usr/local/include/") ||
           contains(name, "/include/c++/") || contains(name, "/lib/gcc/") || contains(name, "/sysroot/usr/");
}

}  // namespace

std::optional<Location> SourceMap::locate(const fs::path& folder, const std::string& file, int line) const {
    const fs::path path = fs::absolute(folder / file).lexically_normal();
    std::error_code error;
    if (line <= 0 || !fs::is_regular_file(path, error)) return std::nullopt;
    Location location{display_path(path), line};
    if (shown_) {
        const auto entry = shown_->find(path.filename().string());
        if (entry == shown_->end() || path.parent_path().parent_path() != cache_folder()) return std::nullopt;
        location.file = entry->second;
    } else if (is_system_file(path)) {
        return std::nullopt;
    }
    const std::string text = decode_text(read_file(path)).value_or("");
    const std::vector<std::string_view> lines = lines_of(text);
    if (static_cast<size_t>(line) <= lines.size()) location.source = to_utf8(lines[line - 1]);
    return location;
}

}  // namespace warpwise
