#pragma once

#include <array>
#include <bit>

#include "emulator/ptx/instruction.h"

/// Sets of lanes. The loops here have a fixed length and no branch, so that the compiler makes vector code of them.
namespace warpwise::emulator::ptx {

constexpr Lanes lane_bit(int lane) { return Lanes{1} << lane; }
constexpr bool has_lane(Lanes lanes, int lane) { return (lanes >> lane & 1) != 0; }
constexpr int first_lane(Lanes lanes) { return std::countr_zero(lanes); }

/// One value for each lane.
template <class T>
struct alignas(64) PerLane : std::array<T, warp_size> {};

constexpr PerLane<Lanes> lane_bits = [] {
    PerLane<Lanes> bits{};
    for (unsigned lane = 0; lane < warp_size; ++lane) bits[lane] = Lanes{1} << lane;
    return bits;
}();

template <class Condition>
__attribute__((always_inline)) inline Lanes lanes_where(const Condition& condition) {
    Lanes lanes = 0;
    for (unsigned lane = 0; lane < warp_size; ++lane) lanes |= lane_bits[lane] & -static_cast<Lanes>(condition(lane));
    return lanes;
}

/// For `for (const int lane : LanesOf(lanes))`.
class LanesOf {
public:
    explicit LanesOf(Lanes lanes) : rest_(lanes) {}

    LanesOf begin() const { return *this; }
    static LanesOf end() { return LanesOf(0); }
    int operator*() const { return first_lane(rest_); }
    void operator++() { rest_ &= rest_ - 1; }
    bool operator==(const LanesOf&) const = default;

private:
    Lanes rest_;
};

}  // namespace warpwise::emulator::ptx
