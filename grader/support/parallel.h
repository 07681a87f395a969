#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

#include "support/stop.h"

namespace warpwise {

/// Calls `job(i)` for every i below `count`, on up to `workers` threads. A job's exception reaches the caller.
template <class Job>
void for_each_parallel(size_t count, size_t workers, const Job& job) {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        try {
            for (size_t i = next++; i < count; i = next++) job(i);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> others;
    for (size_t k = 1; k < std::min(count, workers); ++k)
        others.push_back(std::async(std::launch::async, as_part_of(this_job(), work)));
    work();
    for (std::future<void>& other : others) other.get();
}

}  // namespace warpwise
