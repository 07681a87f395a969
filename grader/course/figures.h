#pragma once

#include <map>
#include <optional>
#include <vector>

#include "course/exercise.h"

namespace warpwise {

/// What an exercise's reference achieves, so that an answer can be set beside it where the reference itself is absent.
/// `warpwise figures` writes it, into the exercise's own folder.
struct ReferenceFigures {
    struct Estimated {
        double rate = 0, share = 0;
    };

    struct Speed {
        double share = 0;  ///< of the ceiling, as measured; 0 if it never has been
        std::string device;
        std::map<std::string, Estimated> estimates;  ///< by card
    };

    std::string digest;                   ///< of the files that the figures depend on
    std::vector<InputCounts> counts;      ///< with no lines. The first is the one that a pass is set beside
    std::map<std::string, Speed> speeds;  ///< by check
};

constexpr const char* figures_name = "reference.json";

/// Empty if the exercise has none. It is an Error if the file is damaged, or of a newer format.
ReferenceFigures read_figures(const Exercise& exercise);

void write_figures(const Exercise& exercise, const ReferenceFigures& figures);

/// What `digest` should be. It needs the reference.
std::string digest_for_figures(const Exercise& exercise);

}  // namespace warpwise
