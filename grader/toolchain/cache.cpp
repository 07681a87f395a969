#include "toolchain/cache.h"

#include <algorithm>
#include <chrono>
#include <fstream>

#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

using FileClock = fs::file_time_type::clock;

constexpr uintmax_t most_bytes = uintmax_t{2} << 30;
constexpr size_t key_length = 32;

bool is_writable_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    return std::ofstream(folder / ".pruned", std::ios::app).good();
}

fs::path choose_folder() {
    if (const fs::path chosen = environment("WARPWISE_CACHE"); !chosen.empty()) {
        if (!is_writable_folder(chosen)) throw Error("cannot write to WARPWISE_CACHE, " + chosen.string());
        return fs::canonical(chosen);
    }
    for (const fs::path& base : {fs::path(environment("XDG_CACHE_HOME")), fs::path(environment("HOME")) / ".cache"}) {
        if (base.is_absolute() && is_writable_folder(base / "warpwise")) return fs::canonical(base / "warpwise");
    }
    static const ScratchFolder for_this_run;
    return fs::canonical(for_this_run.path());
}

/// Changes when the grader, its libraries or the compiler does.
const std::string& tools_stamp() {
    static const std::string stamp = [] {
        std::vector<fs::path> files{own_executable(), host_compiler()};
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(runtime_folder())) {
            if (entry.is_regular_file()) files.push_back(entry.path());
        }
        std::sort(files.begin(), files.end());
        Hash hash;
        for (const fs::path& file : files) hash.add(identity_of(file));
        return hash.hex();
    }();
    return stamp;
}

}  // namespace

const fs::path& cache_folder() {
    static const fs::path folder = choose_folder();
    return folder;
}

std::optional<fs::path> cached(Hash key, const std::function<bool(const fs::path&)>& make) {
    fs::path entry = cache_folder() / key.add(tools_stamp()).hex();
    std::error_code error;
    fs::last_write_time(entry, FileClock::now(), error);
    if (!error) return entry;
    const ScratchFolder draft(cache_folder());
    if (!make(draft.path())) return std::nullopt;
    fs::rename(draft.path(), entry, error);  // fails harmlessly if another process got there first
    if (!fs::exists(entry)) throw Error("cannot write to " + cache_folder().string() + ": " + error.message());
    return entry;
}

void prune_cache() {
    std::error_code error;
    const fs::file_time_type an_hour_ago = FileClock::now() - std::chrono::hours(1);
    if (fs::last_write_time(cache_folder() / ".pruned", error) > an_hour_ago) return;
    fs::last_write_time(cache_folder() / ".pruned", FileClock::now(), error);
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (const fs::path& entry : entries_of(cache_folder())) {
        // The folder may have been pointed at one that holds other things, so only our own names are touched.
        const std::string name = entry.filename().string();
        if (name.size() == key_length && name.find_first_not_of("0123456789abcdef") == std::string::npos) {
            entries.emplace_back(fs::last_write_time(entry, error), entry);
        }
    }
    std::sort(entries.rbegin(), entries.rend());
    uintmax_t bytes = 0;
    for (const auto& [used, entry] : entries) {
        for (const fs::path& file : entries_of(entry))
            bytes += fs::is_regular_file(file, error) ? fs::file_size(file, error) : 0;
        if (bytes > most_bytes && used < an_hour_ago) fs::remove_all(entry, error);
    }
}

}  // namespace warpwise
