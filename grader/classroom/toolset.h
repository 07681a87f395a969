#pragma once

#include <string>

namespace warpwise {

/// What a verdict depends on, beyond the answer, the course and the assignment.
struct Toolset {
    std::string grader;  ///< a hash of its sources
    std::string host_compiler;
    std::string nvcc;    ///< its release; empty if CUDA is graded without one
    std::string card;    ///< empty if there is none, or it is on another machine
    std::string limits;  ///< those that the shell or the environment sets

    bool operator==(const Toolset&) const = default;

    /// As in "g++ 12.2.0, nvcc 13.0".
    std::string compilers() const { return "g++ " + host_compiler + (nvcc.empty() ? "" : ", nvcc " + nvcc); }
};

/// This machine's, less the card. nvcc is tried afresh if it is wanted.
Toolset local_toolset(bool wants_nvcc);

/// What differs, in words.
std::string change_between(const Toolset& before, const Toolset& now);

}  // namespace warpwise
