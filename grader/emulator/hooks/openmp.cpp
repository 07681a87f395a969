// OpenMP's threads wait for each other inside its library, where no hook sees it. objcopy points the calls here.

#include "emulator/hooks/host_threads.h"

using namespace warpwise::emulator;

namespace {

/// Stand for the team's barrier and for the unnamed critical section.
constexpr char team = 0;
constexpr char critical_section = 0;

struct ParallelRegion {
    void (*body)(void*);
    void* data;
};

}  // namespace

extern "C" {

// Weak, since only a program that is built with -fopenmp has them.
__attribute__((weak)) void GOMP_parallel(void (*body)(void*), void* data, unsigned threads, unsigned flags);
__attribute__((weak)) void GOMP_barrier();
__attribute__((weak)) void GOMP_critical_start();
__attribute__((weak)) void GOMP_critical_end();

void warpwise_GOMP_parallel(void (*body)(void*), void* data, unsigned threads, unsigned flags) {
    const auto run_share = [](void* given) {
        const auto* region = static_cast<const ParallelRegion*>(given);
        acquire_clock(&region->body);
        region->body(region->data);
        release_clock(&region->data);
    };

    ParallelRegion region{body, data};
    release_clock(&region.body);
    GOMP_parallel(run_share, &region, threads, flags);
    acquire_clock(&region.data);
}

void warpwise_GOMP_barrier() {
    release_clock(&team);
    GOMP_barrier();
    acquire_clock(&team);
}

void warpwise_GOMP_critical_start() {
    GOMP_critical_start();
    acquire_clock(&critical_section);
}

void warpwise_GOMP_critical_end() {
    release_clock(&critical_section);
    GOMP_critical_end();
}

}  // extern "C"
