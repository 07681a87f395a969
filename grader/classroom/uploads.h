#pragma once

#include <map>
#include <set>
#include <string>

namespace warpwise {

/// The grades that gradebook.csv has held, by the id of their row. Whether one was uploaded is never known.
struct Uploads {
    std::string column;
    std::map<std::string, std::set<std::string>> ever;
    std::string export_hash;
    std::map<std::string, std::set<std::string>> since_export;  ///< those that were made from that export
    std::map<std::string, std::set<std::string>> comments;      ///< that have gone with them
};

}  // namespace warpwise
