#include "classroom/archives.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <memory>

#include "classroom/names.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr size_t largest_file = 1 << 20;
constexpr size_t largest_list = 64 << 20;  // of students, which Gradescope writes
constexpr size_t largest_archive = 512 << 20;
constexpr int64_t most_unpacked = 512 << 20;
constexpr size_t most_entries = 20'000;
constexpr size_t most_kept = 8 << 20;
constexpr size_t read_block_bytes = 1 << 16;
// Skipping an entry still takes time, so there is a generous limit on that too.
constexpr int64_t most_passed_bytes = int64_t{4} << 30;
constexpr size_t most_passed_entries = 500'000;
constexpr int deepest_archive = 3;

using Path = std::vector<std::string>;
using Reader = std::unique_ptr<archive, int (*)(archive*)>;

/// What one student's archive, and those within it, may still use.
struct Budget {
    int64_t bytes = most_unpacked;
    size_t entries = most_entries;
    size_t kept = most_kept;
    int64_t passed_bytes = most_passed_bytes;
    size_t passed_entries = most_passed_entries;
};

Reader new_reader() {
    std::setlocale(LC_CTYPE, "C.UTF-8");  // libarchive gives names in the locale's encoding
    Reader reader(archive_read_new(), archive_read_free);
    archive_read_support_format_zip(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_7zip(reader.get());
    archive_read_support_format_rar(reader.get());
    archive_read_support_format_rar5(reader.get());
    for (const auto filter :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz})
        filter(reader.get());
    return reader;
}

bool is_system_file(const std::string& name) {
    return name == "__MACOSX" || name == ".git" || name == ".DS_Store" || name == "Thumbs.db" || name.starts_with("._");
}

class Walk {
public:
    explicit Walk(const Wanted& wanted) : wanted_(wanted) {}

    void folder(const fs::path& where, const Path& path) {
        std::error_code error;
        std::vector<fs::directory_entry> entries(fs::directory_iterator(where, error), {});
        if (error) return refuse(path, "it cannot be read: " + error.message());

        std::sort(entries.begin(), entries.end());
        for (const fs::directory_entry& entry : entries) {
            Path inner = path;
            if (is_system_file(inner.emplace_back(to_utf8(entry.path().filename().string())))) continue;
            if (entry.is_symlink() || !(entry.is_directory() || entry.is_regular_file())) {
                refuse(inner, "it is a link, or not a plain file");
            } else if (entry.is_directory()) {
                const size_t before = uploads.size();
                folder(entry, inner);
                if (path.empty() && uploads.size() == before) refuse(inner, "it is an empty folder");
            } else {
                try {
                    file(inner, 1, nullptr, [&](size_t most) {
                        return entry.file_size() > most ? std::nullopt : std::optional(read_file(entry));
                    });
                } catch (const Error& failure) {
                    refuse(inner, failure.what());
                }
            }
        }
    }

    /// False if it is damaged or too large. With no budget it is the instructor's own download.
    bool unpack(archive* reader, const Path& path, int depth, Budget* budget) {
        for (archive_entry* entry = nullptr;;) {
            const int status = archive_read_next_header(reader, &entry);
            if (status == ARCHIVE_EOF || status < ARCHIVE_WARN) return status == ARCHIVE_EOF;
            if (budget != nullptr && (budget->passed_entries-- == 0 ||
                                      (budget->passed_bytes -= std::max<int64_t>(0, archive_entry_size(entry))) < 0))
                return false;

            const char* stored = archive_entry_pathname(entry);
            const std::string name = replace_all(to_utf8(stored != nullptr ? stored : "?"), "\\", "/");
            Path inner = path;
            for (const std::string_view part : split(name, '/')) {
                if (!part.empty() && part != ".") inner.emplace_back(part);
            }
            if (archive_entry_filetype(entry) == AE_IFDIR || inner == path ||
                std::any_of(inner.begin(), inner.end(), is_system_file))
                continue;

            const bool is_read = is_archive_name(inner.back()) || wanted_(inner.back());
            if (budget != nullptr && is_read && (budget->entries-- == 0 || budget->bytes < 0)) return false;
            if (name.starts_with('/') || std::count(inner.begin(), inner.end(), "..") > 0) {
                refuse(inner, "its path leads out of the archive");
            } else if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr) {
                refuse(inner, "it is a link, or not a plain file");
            } else {
                file(inner, depth + 1, budget, [&](size_t most) { return data_of(reader, most, budget); });
            }
        }
    }

    std::vector<Upload> uploads;

private:
    using Load = std::function<std::optional<std::string>(size_t most)>;

    static std::optional<std::string> data_of(archive* reader, size_t most, Budget* budget) {
        std::string data;
        char piece[read_block_bytes];
        for (la_ssize_t got = 0; (got = archive_read_data(reader, piece, sizeof piece)) != 0; data.append(piece, got)) {
            // An entry may lie about its size, so what really comes is charged too.
            if (got < 0 || data.size() + got > most || (budget != nullptr && (budget->bytes -= got) < 0))
                return std::nullopt;
        }
        return data;
    }

    void refuse(const Path& path, const std::string& why) { uploads.push_back({path, {}, why}); }

    void file(const Path& path, int depth, Budget* budget, const Load& load) {
        const bool is_archive = is_archive_name(path.back());
        if (!is_archive && !wanted_(path.back())) return uploads.push_back({path});
        if (is_archive && depth > deepest_archive) return refuse(path, "it is inside too many archives");

        const bool is_list = budget == nullptr && path.back().ends_with(".yml");
        size_t most_bytes = budget != nullptr ? std::min(largest_file, budget->kept) : largest_file;
        if (is_list) most_bytes = largest_list;
        if (is_archive) most_bytes = largest_archive;
        std::optional<std::string> data = load(most_bytes);
        if (!data) return refuse(path, "it is too large, damaged or locked");
        if (!is_archive) {
            if (budget != nullptr) budget->kept -= data->size();
            return uploads.push_back({path, std::move(data)});
        }

        // An archive is read as a folder. One within another shares the outer one's budget.
        Budget own;
        const Reader reader = new_reader();
        const size_t before = uploads.size();
        if (archive_read_open_memory(reader.get(), data->data(), data->size()) != ARCHIVE_OK ||
            !unpack(reader.get(), path, depth, budget != nullptr ? budget : &own)) {
            uploads.resize(before);
            refuse(path, "it is a damaged archive, or unpacks to far too much");
        } else if (uploads.size() == before) {
            refuse(path, "it is an empty archive");
        }
    }

    const Wanted& wanted_;
};

}  // namespace

bool is_archive_name(const std::string& name) { return without_archive_ending(name) != name; }

std::vector<Upload> read_download(const fs::path& source, const Wanted& wanted) {
    Walk walk(wanted);
    if (!fs::exists(source)) throw Error("there is no folder or archive called " + source.string());
    if (fs::is_directory(source)) {
        walk.folder(source, {});
    } else if (const Reader reader = new_reader();
               archive_read_open_filename(reader.get(), source.c_str(), read_block_bytes) != ARCHIVE_OK ||
               !walk.unpack(reader.get(), {}, 0, nullptr)) {
        throw Error(source.string() +
                    " is not a folder or a whole zip, tar, 7z or rar file. If it was downloaded, fetch it again.");
    }

    if (!walk.uploads.empty() && walk.uploads.front().path.empty())
        throw Error(source.string() + ": " + walk.uploads.front().refusal);
    return std::move(walk.uploads);
}

void write_zip(const fs::path& file, const Files& files) {
    constexpr int executable_mode = 0755, plain_mode = 0644;

    std::setlocale(LC_CTYPE, "C.UTF-8");
    std::string zip;
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
    archive_write_set_format_zip(writer.get());
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    const auto append = [](archive*, void* to, const void* bytes, size_t count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
        return static_cast<la_ssize_t>(count);
    };

    bool is_whole = archive_write_open(writer.get(), &zip, nullptr, append, nullptr) == ARCHIVE_OK;
    for (const auto& [name, contents] : files) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | (contents.starts_with("#!") ? executable_mode : plain_mode));
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(contents.size()));
        is_whole &= archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK &&
                    archive_write_data(writer.get(), contents.data(), contents.size()) >= 0;
    }

    if (archive_write_close(writer.get()) != ARCHIVE_OK || !is_whole) throw Error("cannot make " + file.string());
    write_file(file, zip);
}

}  // namespace warpwise
