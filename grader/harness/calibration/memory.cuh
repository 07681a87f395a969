#pragma once

// The caches and device memory.

#include <bit>

#include "harness/calibration/multiprocessor.cuh"

namespace warpwise::calibration {

constexpr unsigned line_words = 32;

__device__ inline unsigned thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

/// Links the lines into one long cycle, in no order that a cache could follow. `lines` is a power of two.
__global__ void link_lines(unsigned* words, unsigned lines) {
    const unsigned line = thread_number();
    if (line < lines) words[size_t{line} * line_words] = (line * 1664525U + 1013904223U) % lines;
}

/// Each thread goes on from where it last stopped, so that it meets the same lines only after all the others.
__global__ void chase(size_t steps, const unsigned* words, unsigned* place) {
    unsigned line = place[threadIdx.x];
    for (size_t step = 0; step < steps; ++step) line = words[size_t{line} * line_words];
    place[threadIdx.x] = line;
}

__global__ void pass_fences(size_t turns, unsigned* word) {
    for (size_t turn = 0; turn < turns; ++turn) {
        *word = turn;
        __threadfence();
    }
}

__global__ void add_quads(const float4* a, const float4* b, float4* sum) {
    const unsigned i = thread_number();
    sum[i] = {a[i].x + b[i].x, a[i].y + b[i].y, a[i].z + b[i].z, a[i].w + b[i].w};
}

/// Each thread reads `own` quads again and again, past L1. No two SMs ask for the same line, which L2 could serve at once.
__global__ void sweep(size_t turns, const float4* quads, unsigned own, float* sink) {
    float sum = 0;
#pragma unroll 8
    for (unsigned turn = 0; turn < turns; ++turn) {
        const float4 quad = __ldcg(&quads[thread_number() + (turn & (own - 1)) * gridDim.x * blockDim.x]);
        sum += quad.x + quad.y + quad.z + quad.w;
    }
    if (sum == -1) *sink = sum;
}

/// The lanes read words that are `spacing` apart, and that stay in L1.
__global__ void reread(size_t turns, const float* words, unsigned spacing, float* sink) {
    float sum = 0;
#pragma unroll 1
    for (unsigned turn = 0; turn < turns; ++turn) {
        const float* const own = words + threadIdx.x % lanes * spacing + turn % 5 * line_words;
#pragma unroll
        for (int i = 0; i < unrolled; ++i) sum += own[i * line_words];
    }
    if (sum == -1) *sink = sum;
}

__constant__ float constant_words[2 * lanes];

/// Each lane reads a word of its own.
__global__ void read_constants(size_t turns, float* sink) {
    float sum = 0;
#pragma unroll 1
    for (unsigned turn = 0; turn < turns; ++turn) {
#pragma unroll
        for (int i = 0; i < unrolled; ++i) sum += constant_words[threadIdx.x % lanes + turn % 5 + i];
    }
    if (sum == -1) *sink = sum;
}

enum class Touch { load, store, add };

/// Each thread touches one random word a turn, among the first `count`, a power of two.
template <Touch touch>
__global__ void scatter(size_t turns, float* words, unsigned count, float* sink) {
    float sum = 0;
#pragma unroll 8
    for (unsigned turn = 0; turn < turns; ++turn) {
        float* const word = &words[scrambled(thread_number() + turn * gridDim.x * blockDim.x) & (count - 1)];
        if (touch == Touch::load) sum += __ldcg(word);
        if (touch == Touch::store) *word = 1;
        if (touch == Touch::add) atomicAdd(word, 1.0F);
    }
    if (sum == -1) *sink = sum;
}

/// One lane of each warp, since ptxas would join a whole warp's into one.
__global__ void add_to_one_integer(size_t turns, unsigned* word) {
    for (size_t turn = 0; turn < turns && threadIdx.x % lanes == 0; ++turn) atomicAdd(word, 1);
}

__global__ void add_to_one_line(size_t turns, float* words) {
    for (size_t turn = 0; turn < turns; ++turn) atomicAdd(&words[threadIdx.x % line_words], 1.0F);
}

/// `buffer` has `bytes`, a power of two and far more than L2 holds.
inline void measure_memory(Card& card, float* buffer, size_t bytes, float* sink) {
    constexpr size_t line_bytes = line_words * sizeof(float);
    constexpr size_t in_l1 = 16 << 10;
    const size_t in_l2 = std::bit_floor(static_cast<size_t>(card.l2_bytes / 4));
    auto* const words = reinterpret_cast<unsigned*>(buffer);
    auto* const place = reinterpret_cast<unsigned*>(sink);

    const auto latency_within = [&](size_t span, size_t steps, int threads = 1) {
        const auto lines = static_cast<unsigned>(span / line_bytes);
        link_lines<<<(lines + block_size - 1) / block_size, block_size>>>(words, lines);
        const unsigned starts[] = {0, lines / 7, lines / 5, lines / 3};
        require(cudaMemcpy(place, starts, sizeof starts, cudaMemcpyDefault));
        return nanoseconds_each(steps, [&](size_t count) { chase<<<1, threads>>>(count, words, place); }) *
               card.clock_ghz;
    };
    card.l1_latency = latency_within(in_l1, 20'000);
    card.l2_latency = latency_within(in_l2 / 4, 20'000);
    card.memory_latency = latency_within(bytes, 5'000);
    card.wide_memory_latency = latency_within(bytes, 5'000, 4);  // the slowest of several sectors decides
    card.fence_latency =
        nanoseconds_each(2000, [&](size_t turns) { pass_fences<<<1, 1>>>(turns, place); }) * card.clock_ghz;

    auto* const quads = reinterpret_cast<float4*>(buffer);
    const size_t part = bytes / 4 / sizeof(float4);
    const auto add = [&](size_t count) {
        add_quads<<<count / block_size, block_size>>>(quads, quads + part, quads + 2 * part);
    };
    card.memory_bytes_per_ns = 3 * sizeof(float4) / nanoseconds_each(part / 2, add);

    const int grid = full_grid(card);
    const double threads = 1.0 * grid * block_size;
    const auto cycles_per_load = [&](const auto& run) {
        return cycles_each(card, nanoseconds_each(200, run), unrolled) / schedulers;
    };
    const auto rereading = [&](unsigned spacing) {
        return cycles_per_load([&](size_t turns) { reread<<<grid, block_size>>>(turns, buffer, spacing, sink); });
    };
    card.l1_request_cycles = rereading(1);
    card.l1_line_cycles = rereading(line_words + 1) / lanes;
    card.constant_address_cycles =
        cycles_per_load([&](size_t turns) { read_constants<<<grid, block_size>>>(turns, sink); }) / lanes;

    const auto sweeping_ns = [&](int blocks, int size) {
        const auto own = static_cast<unsigned>(std::bit_floor(2 * in_l2 / sizeof(float4) / blocks / size));
        return nanoseconds_each(1000,
                                [&](size_t turns) { sweep<<<blocks, size>>>(turns, quads, std::max(own, 1U), sink); });
    };
    constexpr int largest_block = 1024;
    card.l2_bytes_per_ns = threads * sizeof(float4) / sweeping_ns(grid, block_size);
    card.multiprocessor_bytes_per_cycle =
        largest_block * sizeof(float4) / sweeping_ns(1, largest_block) / card.clock_ghz;

    const auto scattered_ns = [&](auto kernel, size_t span, size_t turns) {
        const auto run = [&](size_t count) { kernel<<<grid, block_size>>>(count, buffer, span / sizeof(float), sink); };
        return nanoseconds_each(turns, run) / threads;
    };
    card.l2_lines_per_ns = 1 / scattered_ns(scatter<Touch::load>, in_l2, 200);
    card.memory_lines_per_ns = 1 / scattered_ns(scatter<Touch::load>, bytes, 200);
    card.stored_lines_per_ns = 1 / scattered_ns(scatter<Touch::store>, in_l2, 200);
    card.patched_lines_per_ns = 1 / scattered_ns(scatter<Touch::store>, bytes, 200);
    card.scattered_atomic_ns = scattered_ns(scatter<Touch::add>, in_l2, 200);
    card.small_table_atomic_ns = scattered_ns(scatter<Touch::add>, 1 << 10, 16);
    card.same_address_atomic_ns = scattered_ns(scatter<Touch::add>, sizeof(float), 8);
    card.same_address_integer_atomic_ns =
        nanoseconds_each(64, [&](size_t turns) { add_to_one_integer<<<grid, block_size>>>(turns, words); }) /
        (threads / lanes);
    card.same_line_atomic_ns =
        nanoseconds_each(64, [&](size_t turns) { add_to_one_line<<<grid, block_size>>>(turns, buffer); }) /
        (threads / lanes);
}

}  // namespace warpwise::calibration
