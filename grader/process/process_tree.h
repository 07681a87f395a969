#pragma once

#include <sys/types.h>

#include <vector>

namespace warpwise {

/// Every process below this one, parents before their children.
std::vector<pid_t> descendants();

struct Usage {
    double cpu_seconds = 0;
    long resident_bytes = 0;
    long threads = 0;
};

Usage usage_of(const std::vector<pid_t>& processes);

}  // namespace warpwise
