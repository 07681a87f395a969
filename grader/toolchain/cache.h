#pragma once

#include <functional>
#include <optional>

#include "support/files.h"
#include "support/hash.h"

/// Folders of build products, named by a hash of all that went into them. They lie in $WARPWISE_CACHE, or else in the
/// user's cache folder, and may be deleted at any time between runs.
namespace warpwise {

const fs::path& cache_folder();

/// The folder for `key`. If there is none yet, or its files are no longer as they were made, `make` fills a new one, which is kept only if it returns true.
std::optional<fs::path> cached(Hash key, const std::function<bool(const fs::path&)>& make);

/// Removes the least recently used folders once the cache is large. It looks at most once an hour.
void prune_cache();

}  // namespace warpwise
