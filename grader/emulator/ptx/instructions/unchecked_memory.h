#pragma once

#include <cstring>

#include "emulator/ptx/block.h"

/// A short way for an unchecked run's plain loads and stores of single values, on which it spends most of its time. It serves a
/// warp whose lanes are all aligned and inside one allocation. Anything else is left to MemoryAccess, which can say what
/// is wrong.
namespace warpwise::emulator::ptx {

class UncheckedAccess {
public:
    /// `Base` is the type of the register that holds the address.
    template <class Base>
    __attribute__((always_inline)) bool find(Warp& warp, const Address& address, Lanes lanes, uint32_t bytes) {
        const Base* const bases = warp.row<Base>(address.base.offset);
        const Base first = bases[first_lane(lanes)] + static_cast<Base>(address.offset);
        Base start = 0;
        if (address.space == StateSpace::shared) {
            const uint64_t range = first >> SharedVariable::range_bits;
            const SharedStorage* const storage = warp.block->shared(range);
            allocation_ = storage != nullptr ? storage->allocation : nullptr;
            start = start_of_shared_range(range);
        } else {
            allocation_ = memory.near(first);
            if (allocation_ == nullptr || allocation_->freed) return false;
            if (allocation_->space == Space::host || allocation_->space == Space::constant) return false;
            start = allocation_->base;
        }
        if (allocation_ == nullptr || allocation_->bytes < bytes || allocation_->bytes > UINT32_MAX) return false;

        const Base shift = static_cast<Base>(address.offset) - start;
        const auto last = static_cast<Base>(allocation_->bytes - bytes);
        is_regular_ = lanes == all_lanes && find_rows(bases, shift, last, bytes);
        if (is_regular_) return true;

        // An idle lane takes the place of the first that is not.
        Base faults = 0;
        for (unsigned lane = 0; lane < warp_size; ++lane) {
            const Base own = bases[lane] + shift;
            const Base offset = (lanes & lane_bits[lane]) != 0 ? own : first - start;
            offsets_[lane] = static_cast<uint32_t>(offset);
            faults |= (offset > last ? 1 : 0) | (offset & (bytes - 1));
        }
        return faults == 0;
    }

    template <class T>
    __attribute__((always_inline)) void load(T* values) const {
        const auto* const data = static_cast<const std::byte*>(allocation_->data());
        if (!is_regular_) {
            for (unsigned lane = 0; lane < warp_size; ++lane)
                std::memcpy(values + lane, data + offsets_[lane], sizeof(T));
            return;
        }
        for (unsigned row = 0; row < rows; ++row) {
            const T* const from = reinterpret_cast<const T*>(data + row_starts_[row]);
            T* const to = values + row * row_lanes;
            if (step_ == 0) {
                const T value = *from;
                for (unsigned lane = 0; lane < row_lanes; ++lane) to[lane] = value;
            } else {
                std::array<T, row_lanes> loaded;  // so that the compiler need not fear an overlap
                for (unsigned lane = 0; lane < row_lanes; ++lane) loaded[lane] = from[lane];
                for (unsigned lane = 0; lane < row_lanes; ++lane) to[lane] = loaded[lane];
            }
        }
    }

    template <class T>
    __attribute__((always_inline)) void store(const T* values, Lanes lanes) const {
        auto* const data = static_cast<std::byte*>(allocation_->data());
        if (!is_regular_) {
            for (const int lane : LanesOf(lanes)) std::memcpy(data + offsets_[lane], values + lane, sizeof(T));
            return;
        }

        // Of lanes that share an address, the last wins.
        for (unsigned row = 0; row < rows; ++row) {
            const T* const from = values + row * row_lanes;
            if (step_ == 0) std::memcpy(data + row_starts_[row], from + row_lanes - 1, sizeof(T));
            if (step_ != 0) std::memcpy(data + row_starts_[row], from, row_lanes * sizeof(T));
        }
    }

    Space space() const { return allocation_->space; }

private:
    /// A warp is taken as two rows, as it is in a 16 x 16 tile.
    static constexpr unsigned rows = 2;
    static constexpr unsigned row_lanes = warp_size / rows;

    /// Whether each row's lanes share one valid address, or else lie side by side at valid ones.
    template <class Base>
    __attribute__((always_inline)) bool find_rows(const Base* bases, Base shift, Base last, uint32_t bytes) {
        step_ = bases[1] == bases[0] ? 0 : bytes;
        Base differences = 0;
        for (uint32_t lane = 0; lane < row_lanes; ++lane) {
            const uint32_t along = lane * step_;
            differences |= (bases[lane] ^ (bases[0] + along)) | (bases[row_lanes + lane] ^ (bases[row_lanes] + along));
        }
        for (unsigned row = 0; row < rows; ++row) {
            const Base offset = bases[row * row_lanes] + shift;
            if (offset > last || last - offset < (row_lanes - 1) * step_ || (offset & (bytes - 1)) != 0) return false;
            row_starts_[row] = static_cast<uint32_t>(offset);
        }
        return differences == 0;
    }

    PerLane<uint32_t> offsets_;  ///< unless the rows are regular
    const Allocation* allocation_;
    uint32_t row_starts_[rows];
    uint32_t step_;
    bool is_regular_;
};

}  // namespace warpwise::emulator::ptx
