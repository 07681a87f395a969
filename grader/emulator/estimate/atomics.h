#pragma once

#include <unordered_map>

#include "emulator/estimate/caches.h"

namespace warpwise::emulator::estimate {

/// The most lanes of the request that want one address.
unsigned most_at_one_address(const Request& request);

/// Atomics on global memory are done in L2, one at a time for each address, and not many at a time for neighbouring ones.
class Atomics {
public:
    explicit Atomics(const Card& card) : card_(card) {}

    /// `is_simple` says that it is arithmetic on integers. That is quicker, and ptxas joins a warp's at one address into one.
    void add(const Request& request, bool is_simple, double weight);
    void end_block() { ++blocks_; }

    struct Queue {
        double ns = 0;
        double atomics = 0;  ///< by single threads
        bool is_one_place = false;
    };

    /// The longest queue of a launch of so many blocks.
    Queue longest_queue(double blocks) const;

private:
    struct Place {
        double ns = 0, atomics = 0;
        unsigned last_block = 0;
        bool is_shared = false;  ///< several of the sampled blocks use it, and so all are taken to
    };

    void charge(Place& place, double ns, double atomics) const;

    const Card& card_;
    std::unordered_map<uint64_t, Place> lines_, tables_;
    double scattered_ns_ = 0, atomics_ = 0;
    unsigned blocks_ = 0;
};

}  // namespace warpwise::emulator::estimate
