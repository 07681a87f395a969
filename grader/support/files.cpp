#include "support/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

#include "support/error.h"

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

std::string display_path(const fs::path& path) {
    const fs::path whole = fs::absolute(path).lexically_normal();
    const fs::path relative = whole.lexically_relative(fs::current_path());
    return relative.empty() || *relative.begin() == ".." ? whole.string() : relative.string();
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
