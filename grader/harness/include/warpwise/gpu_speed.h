#pragma once

#include <type_traits>

#include "warpwise/cuda.h"
#include "warpwise/element.h"
#include "warpwise/speed.h"

/// @file
/// Ceilings and large inputs for speed checks on a GPU.

namespace warpwise {

/// A copy within the device that moves `bytes` in all, read and written. Its work is in bytes.
Contestant device_copy(size_t bytes);

/// A copy of `bytes` from the host to the device, from pinned memory or from pageable. Its work is in bytes.
Contestant link_copy(size_t bytes, bool pinned);

/// Nothing but fused multiply-adds. Its work is its floating-point operations over `operations_per_unit`.
Contestant fp32_rate(double operations_per_unit = 1);

/// Nothing but `mma.sync` on halves, with sums in float. Its work is its floating-point operations.
Contestant tensor_rate();

/// For a speed check in which each launch is steered by the results of the last. From now on an estimate carries out large
/// copies and fills, and runs launches whole, for up to 400 million instructions a run, so keep its problem small. A
/// large one needs Race::shrink instead. On a GPU it does nothing.
void follow_results();

/// `wanted` elements, halved until they fit in half of the card's free memory at `bytes_each`.
size_t count_that_fits(size_t wanted, size_t bytes_each);

/// What fill_random() calls.
void fill_elements(void* values, size_t count, Element element, double low, double high);

/// Fills the array, on the device, with fresh numbers from `low` up to `high`, which is left out. `T` is float,
/// double, int, unsigned, unsigned char or `__half`. A half is rounded towards zero.
template <class T>
void fill_random(DeviceArray<T>& array, double low, double high) {
    constexpr Element element = std::is_same_v<T, float>           ? Element::float32
                                : std::is_same_v<T, double>        ? Element::float64
                                : std::is_same_v<T, int>           ? Element::int32
                                : std::is_same_v<T, unsigned>      ? Element::uint32
                                : std::is_same_v<T, unsigned char> ? Element::uint8
                                                                   : Element::float16;
    static_assert(element != Element::float16 || (std::is_class_v<T> && sizeof(T) == 2));
    fill_elements(array.data(), array.size(), element, low, high);
}

/// Random positions below `count`, the first and the last among them, at which to verify a timed run.
std::vector<size_t> random_positions(size_t count, size_t how_many = 16384);

/// What gather() calls. `picked` is host memory.
void gather_elements(const void* values, size_t element_bytes, const std::vector<size_t>& positions, void* picked);

/// The array's elements at those positions.
template <class T>
std::vector<T> gather(const DeviceArray<T>& array, const std::vector<size_t>& positions) {
    std::vector<T> picked(positions.size());
    gather_elements(array.data(), sizeof(T), positions, picked.data());
    return picked;
}

}  // namespace warpwise
