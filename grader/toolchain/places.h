#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/source_map.h"

namespace warpwise {

/// Turns the places that a child reports (child/record.h) into lines of the author's own source.
class Places {
public:
    Places(fs::path executable, SourceMap sources) : executable_(std::move(executable)), sources_(std::move(sources)) {}

    /// Looks up every place in `text` at one go, which is quicker than meeting them one by one.
    void learn(std::string_view text);

    /// The innermost frame of the place that is the author's, after `skipped` such; an empty file if there is none.
    Location locate(std::string_view place, int skipped = 0);

    /// The names of the functions inside that frame, innermost first.
    std::vector<std::string> functions_inside(std::string_view place);

    /// `text` with each place put as "line 12", or as "util.h:12" if it is not in the file `context`.
    std::string in_words(std::string_view text, const std::string& context = "");

private:
    struct Frame {
        std::string function;
        std::optional<Location> location;
    };

    std::vector<Frame> frames_of(std::string_view place);

    fs::path executable_;
    SourceMap sources_;
    std::mutex mutex_;
    std::map<std::string, std::vector<Frame>, std::less<>> frames_;  ///< by address; more than one if inlined
};

}  // namespace warpwise
