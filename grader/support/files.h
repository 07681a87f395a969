#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace warpwise {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path);

/// Writes beside `path` and renames, so that a reader sees the old contents or the new, never half.
void write_file(const fs::path& path, std::string_view contents);

/// The entries of a folder in name order, hidden ones left out. Empty if there is no such folder.
std::vector<fs::path> entries_of(const fs::path& folder);

/// The files at any depth under a folder, likewise.
std::vector<fs::path> files_under(const fs::path& folder);

/// `path` as a person would type it: relative to the current folder if it lies under it.
std::string display_path(const fs::path& path);

/// $TMPDIR, or else /tmp. It is an Error, which says so, if that is relative, missing or full.
fs::path temporary_folder();

/// A folder that is removed with all that it holds.
class ScratchFolder {
public:
    explicit ScratchFolder(const fs::path& parent = temporary_folder());
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace warpwise
