#include "support/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

#include "support/error.h"
#include "support/text.h"

namespace warpwise {

std::string read_file(const fs::path& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {
        throw Error("cannot read " + display_path(path) + ": " + (error ? error.message() : "it is not a file"));
    }
    std::ifstream in(path, std::ios::binary);
    if (!in) throw Error("cannot read " + display_path(path) + ": " + std::strerror(errno));
    std::ostringstream contents;
    contents << in.rdbuf();
    return contents.str();
}

void write_file(const fs::path& path, std::string_view contents) {
    std::error_code error;
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    // Renaming onto a device, a pipe or a link, such as /dev/stdout, would replace it.
    const fs::file_status status = fs::symlink_status(path, error);
    const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
    const fs::path draft = in_place ? path : fs::path(path.string() + "." + std::to_string(std::random_device()()));
    std::ofstream out(draft, std::ios::binary);
    out.write(contents.data(), static_cast<std::streamsize>(contents.size()));
    out.close();
    if (!out) {
        const std::string cause = std::strerror(errno);
        if (!in_place) fs::remove(draft, error);
        throw Error("cannot write " + display_path(path) + ": " + cause);
    }
    if (!in_place) fs::rename(draft, path);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (!entry.path().filename().string().starts_with('.')) entries.push_back(entry.path());
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

std::vector<fs::path> files_under(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::path& entry : entries_of(folder)) {
        if (fs::is_regular_file(entry)) files.push_back(entry);
        for (const fs::path& inner : files_under(entry)) files.push_back(inner);
    }
    return files;
}

std::string display_path(const fs::path& path) {
    const fs::path whole = fs::absolute(path).lexically_normal();
    const fs::path relative = whole.lexically_relative(fs::current_path());
    return relative.empty() || *relative.begin() == ".." ? whole.string() : relative.string();
}

fs::path temporary_folder() {
    constexpr uintmax_t least_free_mb = 16;
    const std::string chosen = environment("TMPDIR");
    fs::path folder = chosen.empty() ? "/tmp" : chosen;
    const auto refuse = [&](const std::string& cause) {
        throw Error("the folder for temporary files, TMPDIR=" + folder.string() + ", " + cause);
    };
    std::error_code error;
    if (!folder.is_absolute()) refuse("is a relative path. Give it from the root, beginning with /");
    if (!fs::is_directory(folder, error)) refuse("does not exist. Make it, or name another");

    // A file system that sets itself no size says that it has none.
    const fs::space_info space = fs::space(folder, error);
    if (!error && space.capacity > 0 && space.available >> 20 < least_free_mb)
        refuse("is full: it needs " + std::to_string(least_free_mb) + " MB free. Make room, or name another");
    return folder;
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
    std::string name = (parent / "warpwise-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw Error("cannot make a folder in " + parent.string() + ": " + std::strerror(errno));
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace warpwise
