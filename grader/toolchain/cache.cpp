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

constexpr const char* sums_name = ".sums";

/// A quick hash, since every use of an entry reads all of it. It finds damage, and is no defence against forgery.
std::string sum_of(const fs::path& entry, const std::vector<std::string>& names) {
    Hash sum;
    for (const std::string& name : names)
        sum.add(name).add(std::to_string(std::hash<std::string>()(read_file(entry / name))));
    return sum.hex();
}

/// Writes the sum, and under it the names of the files that it covers.
void seal(const fs::path& entry) {
    std::vector<std::string> lines;
    for (const fs::path& file : files_under(entry)) lines.push_back(file.lexically_relative(entry).string());
    lines.insert(lines.begin(), sum_of(entry, lines));
    write_file(entry / sums_name, join(lines, "\n"));
}

bool is_whole(const fs::path& entry) {
    try {
        const std::string sums = read_file(entry / sums_name);
        const std::vector<std::string_view> lines = lines_of(sums);
        return !lines.empty() && lines.front() == sum_of(entry, {lines.begin() + 1, lines.end()});
    } catch (const Error&) {
        return false;
    }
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
    if (!error && is_whole(entry)) return entry;
    const ScratchFolder draft(cache_folder());
    if (!make(draft.path())) return std::nullopt;
    seal(draft.path());

    const FileLock lock(cache_folder() / ".lock");
    if (is_whole(entry)) return entry;  // another process got there first
    fs::remove_all(entry, error);
    fs::rename(draft.path(), entry, error);
    if (error) throw Error("cannot write to " + cache_folder().string() + ": " + error.message());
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
