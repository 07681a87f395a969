#pragma once

#include <cstdint>
#include <set>

#include "classroom/submissions.h"
#include "classroom/toolset.h"
#include "classroom/uploads.h"
#include "report/json.h"

namespace warpwise {

/// All that is kept between runs of `grade`, in DIR/.ledger. Every file is written whole or not at all, and is named by
/// what went into it, so a run can be killed, repeated or shared among machines. All that is read is checked by a hash.
class Ledger {
public:
    static constexpr int newest_format = 2;

    struct Settings {
        uint64_t seed = 0;
        std::string course;
        std::vector<std::string> exercises;  ///< empty if there is an assignment file
        std::string backend;                 ///< "emulator" or "gpu"
        std::string column;
        bool may_be_unsandboxed = false;
        Toolset tools;
    };

    struct Student {
        Person person;
        Platform platform = Platform::none;
        Arrival arrival;
        bool is_newer_than_arrival = false;     ///< Moodle has given new files, and no new time for them
        std::optional<Arrival> misplaced_came;  ///< when a later file came that may be an answer, and was not placed
        bool has_added_files = false;           ///< from a plain folder, beside the platform's
        bool came_later = false;                ///< some file of theirs came after the folder's first run
        bool has_resubmitted = false;           ///< and they had files already
        long long last_upload = 0;
        size_t unplaced = 0;
        std::set<std::string> misplaced_in;  ///< the downloads with a file that may be an answer, and was not placed
        std::map<std::string, std::string> hashes;  ///< by "exercise/file"
        std::map<std::string, long long> orders;
        std::map<std::string, std::string> ambiguities;  ///< stored as "doubts"
    };

    /// A file of the instructor's, of which a copy is kept.
    struct Input {
        std::string flag;  ///< that named it, as in "roster"
        std::string path;
        std::string hash;
    };

    /// It is an Error if `out` holds something other than an earlier run's results.
    explicit Ledger(const fs::path& out);

    bool is_new() const { return is_new_; }
    int format() const { return format_; }
    const fs::path& out() const { return out_; }
    fs::path path(const std::string& name) const { return out_ / ".ledger" / name; }

    /// A student's new files replace those of the same name, and their others stay. What the same source gave last
    /// time is not new, nor is an upload that the platform says is older, so the first download never undoes a late batch.
    /// If any file changes, the ledger as it was is first kept as class-before.json.
    void take_in(const Download& download);
    void save() const;

    /// Keeps the bytes, and returns their hash.
    std::string keep(const std::string& bytes) const;
    bool holds(const std::string& hash) const;

    /// It is an Error if they are lost or damaged.
    std::string contents(const std::string& hash) const;
    std::string contents(const Input& input) const;
    std::vector<Input> inputs_for(const std::string& flag) const;

    /// Null if there is none, or it is damaged.
    Json fetch(const std::string& name) const;
    void store(const std::string& name, const Json& value) const;

    /// Moves it, if it is there, to where nothing reads it.
    void set_aside(const std::string& name) const;

    Settings settings;
    std::vector<Input> inputs;
    std::map<std::string, Student> students;
    std::map<std::string, std::string> unmatched;
    std::set<std::string> assignments;  ///< those that the downloads were of, where their names say
    Uploads uploads;

private:
    void load(const Json& stored);
    std::string source_of(const Download& download) const;
    void take_in(const Submission& submission, const std::string& source);

    fs::path out_;
    bool is_new_;
    int format_ = newest_format;
    std::map<std::string, Files> given_;  ///< by source: hashes, by "student/exercise/file"
    std::map<std::string, std::vector<std::string>> unmatched_by_source_;  ///< each one's part of `unmatched`
};

}  // namespace warpwise
