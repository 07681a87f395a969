// Cooperative groups: the thread block, and tiles of a warp.
#pragma once

#include "cuda_runtime.h"

namespace cooperative_groups {

/// A block, or a tile whose size is known only at run time.
class thread_group {
public:
    /// A tile of `tile_size` threads, or with 0 the whole block.
    explicit thread_group(unsigned tile_size) : tile_size_(tile_size) {}

    void sync() const { tile_size_ == 0 ? __syncthreads() : __syncwarp(mask()); }
    unsigned size() const { return tile_size_ == 0 ? block_size() : tile_size_; }
    unsigned num_threads() const { return size(); }
    unsigned thread_rank() const { return block_rank() % size(); }

protected:
    static unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
    static unsigned block_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
    unsigned first_lane() const { return block_rank() % 32 - thread_rank(); }
    unsigned mask() const { return 0xFFFFFFFFU >> (32 - tile_size_) << first_lane(); }

private:
    unsigned tile_size_;
};

class thread_block : public thread_group {
public:
    thread_block() : thread_group(0) {}

    static void sync() { __syncthreads(); }
    static unsigned size() { return block_size(); }
    static unsigned num_threads() { return block_size(); }
    static unsigned thread_rank() { return block_rank(); }
    static dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
    static dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
    static dim3 group_dim() { return {blockDim.x, blockDim.y, blockDim.z}; }
    static dim3 dim_threads() { return group_dim(); }
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_group {
    static_assert(Size <= 32, "warpwise-unsupported: tiles larger than a warp");
    static_assert(Size > 0 && (Size & (Size - 1)) == 0, "the size of a tile must be a power of two");

public:
    explicit thread_block_tile(unsigned parent_size) : thread_group(Size), parent_size_(parent_size) {}
    template <class Other>
    thread_block_tile(const thread_block_tile<Size, Other>& other) : thread_block_tile(other.parent_size()) {}

    static constexpr unsigned size() { return Size; }
    static constexpr unsigned num_threads() { return Size; }
    unsigned parent_size() const { return parent_size_; }
    unsigned meta_group_rank() const { return block_rank() % parent_size_ / Size; }
    unsigned meta_group_size() const { return (parent_size_ + Size - 1) / Size; }

    template <class T>
    T shfl(const T& value, int source) const {
        return exchange(warpwise_cuda::Shuffle::index, value, source);
    }
    template <class T>
    T shfl_up(const T& value, unsigned distance) const {
        return exchange(warpwise_cuda::Shuffle::up, value, distance);
    }
    template <class T>
    T shfl_down(const T& value, unsigned distance) const {
        return exchange(warpwise_cuda::Shuffle::down, value, distance);
    }
    template <class T>
    T shfl_xor(const T& value, unsigned bits) const {
        return exchange(warpwise_cuda::Shuffle::butterfly, value, bits);
    }

    int any(int predicate) const { return __any_sync(mask(), predicate); }
    int all(int predicate) const { return __all_sync(mask(), predicate); }
    unsigned ballot(int predicate) const { return __ballot_sync(mask(), predicate) >> first_lane(); }
    template <class T>
    unsigned match_any(T value) const {
        return __match_any_sync(mask(), value) >> first_lane();
    }

private:
    /// A tile can shuffle a struct: it goes eight bytes at a time.
    template <class T>
    T exchange(warpwise_cuda::Shuffle kind, const T& value, unsigned argument) const {
        T result;
        for (size_t at = 0; at < sizeof(T); at += 8) {
            warpwise_cuda::shuffle(kind, mask(), (const char*)&value + at, (char*)&result + at,
                                   sizeof(T) - at < 8 ? sizeof(T) - at : 8, argument, Size);
        }
        return result;
    }

    unsigned parent_size_;
};

/// The grid, for its ranks and sizes.
class grid_group {
public:
    static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long block_rank() {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long long size() { return num_blocks() * thread_block::size(); }
    static unsigned long long num_threads() { return size(); }
    static unsigned long long thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }

    template <class Never = void>
    static void sync() {
        static_assert(sizeof(Never*) == 0, "warpwise-unsupported: synchronising a whole grid");
    }
};

inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }
inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(thread_block::size()); }

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return thread_block_tile<Size, Parent>(parent.size());
}
inline thread_group tiled_partition(const thread_group& /*parent*/, unsigned size) { return thread_group(size); }

template <class Group>
void sync(const Group& group) {
    group.sync();
}

// clang-format off
template <class T> struct plus { T operator()(T a, T b) const { return a + b; } };
template <class T> struct less { T operator()(T a, T b) const { return b < a ? b : a; } };
template <class T> struct greater { T operator()(T a, T b) const { return a < b ? b : a; } };
template <class T> struct bit_and { T operator()(T a, T b) const { return a & b; } };
template <class T> struct bit_or { T operator()(T a, T b) const { return a | b; } };
template <class T> struct bit_xor { T operator()(T a, T b) const { return a ^ b; } };
// clang-format on

template <class Tile, class T, class Combine>
T reduce(const Tile& tile, T value, Combine combine) {
    for (unsigned bit = tile.size() / 2; bit > 0; bit /= 2) value = combine(value, tile.shfl_xor(value, bit));
    return value;
}

template <class Tile, class T, class Combine = plus<T>>
T inclusive_scan(const Tile& tile, T value, Combine combine = {}) {
    for (unsigned distance = 1; distance < tile.size(); distance *= 2) {
        const T before = tile.shfl_up(value, distance);
        if (tile.thread_rank() >= distance) value = combine(before, value);
    }
    return value;
}

template <class Tile, class T, class Combine = plus<T>>
T exclusive_scan(const Tile& tile, T value, Combine combine = {}) {
    const T before = tile.shfl_up(inclusive_scan(tile, value, combine), 1);
    return tile.thread_rank() == 0 ? T{} : before;
}

}  // namespace cooperative_groups
