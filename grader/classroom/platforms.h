#pragma once

#include "classroom/archives.h"
#include "classroom/upload_names.h"

/// Whose each file of a download is.
namespace warpwise {

constexpr const char* gradescope_list = "submission_metadata.yml";

/// One for each upload; nothing for a file that is nobody's. An archive often has one folder around everything.
std::vector<std::optional<Origin>> origins_of(const std::vector<Upload>& uploads, bool is_archive,
                                              const std::set<std::string>& known_ids);

}  // namespace warpwise
