#pragma once

#include "emulator/ptx/block.h"

namespace warpwise::emulator::ptx {

constexpr uint32_t word_bytes = 4;

/// One instruction's way to memory, for a warp. Its lanes nearly always reach into one allocation; if not, it is taken
/// an allocation at a time:
///
///     for (MemoryAccess access(...); access.next();) ...
///
/// A lane that is out of bounds, stale or misaligned is reported, and the launch ends.
class MemoryAccess {
public:
    /// `bytes` is what each lane moves.
    MemoryAccess(Warp& warp, const Instruction& instruction, const Address& address, Lanes lanes, Action action,
                 uint32_t bytes, uint32_t alignment);
    MemoryAccess(Warp& warp, const Instruction& instruction, Lanes lanes, Action action, uint32_t bytes)
        : MemoryAccess(warp, instruction, instruction.address, lanes, action, bytes, bytes) {}

    /// Moves on to the next allocation. When there is none, it counts the request and returns false.
    bool next();

    Lanes lanes() const { return lanes_; }

    /// Null for local memory and for parameters.
    Allocation* allocation() const { return allocation_; }

    /// For shared memory.
    SharedStorage* storage() const { return storage_; }

    /// A lane that takes no part has the place of one that does.
    std::byte* at(unsigned lane) const { return base_ + offsets_[lane]; }
    uintptr_t address_of(unsigned lane) const { return reinterpret_cast<uintptr_t>(at(lane)); }

    /// All 32 lanes take part, and lie side by side.
    bool is_contiguous() const { return is_contiguous_; }

    // The rest is for checked runs, and applies to `bytes` from `start` on, in each lane's share.

    /// Tells the observers of a load.
    void observe_load(uint32_t start, uint32_t bytes) const;

    /// Tells them of a store by these lanes, as far as that can be done for all at once. It returns the lanes that must
    /// each be observed, stored and followed by finish_store().
    Lanes screen(Lanes lanes, uint32_t start, uint32_t bytes) const;
    void observe(int lane, uint32_t start, uint32_t bytes, bool is_probe = false) const;

    /// Marks the register in the lanes that are about to load an unset value into it.
    void pass_marks_to(Slot to, uint32_t start, uint32_t bytes) const;

    /// Marks the memory as the register is marked, once it has been stored.
    void take_marks_from(Slot from, uint32_t start, uint32_t bytes) const;
    void mark_set(uint32_t start, uint32_t bytes) const;

    /// For a volatile or atomic access that has changed nothing: the warp may be waiting for another.
    void note_poll() const;

    /// A release is a fence, and then the access.
    void fence_if_releasing() const;

private:
    /// Where the addresses from `start` on lie on the host.
    struct Region {
        uint64_t start;
        uint64_t bytes;
        std::byte* data;
    };

    Region find_region(uint64_t address, int lane);
    Region find_shared(uint64_t window, uint64_t address, int lane);
    Region find_global(uint64_t address, int lane);
    [[noreturn]] void report_misalignment(uintptr_t address, int lane) const;
    void check_copies_are_over() const;
    void count_part();
    void send_requests() const;
    void tell_probe() const;
    Step step() const {
        return action_ == Action::read ? Step::load : action_ == Action::write ? Step::store : Step::atomic;
    }
    Access access_of(int lane, uint32_t start, uint32_t bytes) const;

    PerLane<uint64_t> addresses_;  ///< as the instruction has them, and once a lane is counted, on the host
    PerLane<uint32_t> offsets_;
    Warp& warp_;
    const Instruction& instruction_;
    StateSpace space_;
    Action action_;
    uint32_t bytes_;
    uint32_t alignment_;
    Lanes rest_;
    Lanes lanes_ = 0;
    std::byte* base_ = nullptr;
    Allocation* allocation_ = nullptr;
    SharedStorage* storage_ = nullptr;
    bool is_local_ = false;
    bool is_contiguous_ = false;
    std::array<Lanes, 6> counted_{};  ///< by Space
};

}  // namespace warpwise::emulator::ptx
