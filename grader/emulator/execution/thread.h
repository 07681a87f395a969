#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "child/unset/tracker.h"
#include "emulator/observer.h"
#include "warpwise_cuda/errors.h"

// threadIdx, blockIdx, blockDim and gridDim, under the names by which they can be set.
extern uint3 warpwise_thread_index, warpwise_block_index, warpwise_block_size, warpwise_grid_size;

namespace warpwise::emulator {

inline bool is_built_in(uintptr_t address) {
    const auto in = [&](const uint3& variable) {
        return address - reinterpret_cast<uintptr_t>(&variable) < sizeof variable;
    };
    return in(warpwise_thread_index) || in(warpwise_block_index) || in(warpwise_block_size) || in(warpwise_grid_size);
}

constexpr unsigned warp_size = 32;
constexpr unsigned most_block_threads = 1024;
constexpr size_t stack_bytes = 1 << 20;

/// One step of one lane, kept until the other lanes of its warp have caught up.
struct Event {
    uint64_t address;
    SiteId site;
    uint16_t bytes;
    Step step;
    Space space;
};

/// A struct that was copied from global memory to a local (hooks/struct_copies.h).
struct StructCopy {
    uintptr_t local;
    Allocation* allocation;
    uintptr_t source;
    uint64_t unused;  ///< a bit for each word that has been neither read nor overwritten since
    SiteId site;
    Tick tick;
    bool is_touched = false;  ///< some word of it has been read, or copied on
};

enum class WarpCall : uint8_t { barrier, shuffle, vote, match, reduce, active_mask, matrix };

struct Thread {
    enum class State : uint8_t { ready, at_barrier, at_warp_call, returned, reached_end };

    State state = State::ready;
    bool passed_closing_brace = false;
    unsigned index = 0;  ///< in its block
    uint3 position{};
    uintptr_t stack = 0;  ///< its lowest address; 0 while the thread has none
    void* context = nullptr;
    uintptr_t arguments = 0;  ///< its copy of the launch's
    unset::Tracker* tracker = nullptr;

    SiteId call = 0;            ///< the chain of calls that it is in
    unsigned deeper_calls = 0;  ///< those too deep to tell apart
    uintptr_t last_exit = 0;    ///< where it last left a function
    int steps_left = 0;         ///< before it lets another thread run

    SiteId waiting_at = 0;
    WarpCall warp_call = WarpCall::barrier;
    uint32_t mask = 0;
    uint64_t operand = 0;        ///< of a barrier or a warp call
    uint64_t operand_marks = 0;  ///< which of those bytes are unset

    uintptr_t last_reads[2] = {};
    unsigned repeated_reads = 0;  ///< of those addresses, since it last wrote
    unsigned polls = 0;           ///< the same, by volatile reads and atomics
    uint64_t accesses = 0;
    uint64_t steps = 0;
    uint64_t rounds = 0;  ///< barriers and warp calls passed
    uint64_t shared_loads_in_round = 0;
    uint64_t most_shared_loads_in_round = 0;

    std::vector<StructCopy> struct_copies;
    uintptr_t copying_to = 0;  ///< the local that a struct is about to be copied to

    std::vector<Event> events;
    size_t events_done = 0;

    unsigned lane() const { return index % warp_size; }
    unsigned warp() const { return index / warp_size; }
    bool finished() const { return state == State::returned || state == State::reached_end; }
    bool owns(uintptr_t address) const { return address - stack < stack_bytes; }
    SiteId site(const void* return_address) const {
        return sites.at(call, reinterpret_cast<uintptr_t>(return_address));
    }
};

/// The CUDA thread that is running; null in host code.
extern constinit thread_local Thread* current;

/// Lets other threads run. It returns when the state of the current thread is `ready` again.
void yield();

/// Abandons the running launch, as a fault on a GPU does, and makes `error` the sticky error.
[[noreturn]] void abort_kernel(cudaError_t error);

/// The current thread, for a function that only device code may call. On the host it reports that, and ends.
Thread& device_thread(const char* function);

/// The site of the running code, on either side.
inline SiteId site_of(const void* return_address) {
    return current != nullptr ? current->site(return_address) : sites.here();
}

inline uint3 unflatten(uint64_t index, dim3 extent) {
    return {static_cast<unsigned>(index % extent.x), static_cast<unsigned>(index / extent.x % extent.y),
            static_cast<unsigned>(index / extent.x / extent.y)};
}

}  // namespace warpwise::emulator
