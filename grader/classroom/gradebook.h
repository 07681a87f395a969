#pragma once

#include "classroom/class_list.h"
#include "classroom/standing.h"
#include "classroom/uploads.h"

namespace warpwise {

/// One column of an instructor's own export, from which the upload is made.
class Gradebook {
public:
    struct Upload {
        std::string csv;
        std::string note;  ///< says which column, and how many rows
        bool needs_fresh_worksheet = false;
    };

    /// The column is the one that `column` names, or else the one called `title`. It is an Error if there is none.
    Gradebook(const ClassList& list, const std::string& name, const std::string& column, const std::string& title);

    /// That column and those that the importer needs, for the rows that are to change. A student whose row is left
    /// for any reason but a hold gets a flag. `uploads` tells our grades from other people's, and gains the new ones.
    Upload upload(std::vector<Standing>& standings, Uploads& uploads, bool overwrites) const;

private:
    std::string grade_for(const Standing& standing) const;
    std::string reason_to_leave(const Standing& standing, const std::string& present, const std::set<std::string>& ours,
                                bool overwrites) const;

    const ClassList& list_;
    ClassList::Item item_;
    bool has_decimal_commas_;
};

/// The grades that an upload of format 1, which was the whole export with one column filled, had put in.
Uploads uploads_between(const std::string& exported, const std::string& filled, const std::string& column);

}  // namespace warpwise
