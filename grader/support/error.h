#pragma once

#include <stdexcept>

namespace warpwise {

/// The tool could not do its job, or was used wrongly. Never the student's code at fault: exit code 2.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace warpwise
