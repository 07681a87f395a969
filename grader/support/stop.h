#pragma once

#include <exception>
#include <stop_token>
#include <utility>

/// Stopping one job, with all its threads and child processes, while others go on.
namespace warpwise {

/// Thrown by what waits, once its job has been asked to stop. That is no Error: nothing went wrong.
struct Interrupted : std::exception {};

/// The token of the job that this thread works for. By default it is never stopped.
inline std::stop_token& this_job() {
    thread_local std::stop_token token;
    return token;
}

/// `work`, made to run as part of that job on whichever thread calls it.
template <class Work>
auto as_part_of(std::stop_token job, Work work) {
    return [job = std::move(job), work = std::move(work)] {
        struct Restore {
            std::stop_token outer;
            ~Restore() { this_job() = outer; }
        } const restore{std::exchange(this_job(), job)};
        return work();
    };
}

}  // namespace warpwise
