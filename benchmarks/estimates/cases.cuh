#pragma once

// Times single launches by CUDA events, each with a cold L2 cache. Under `warpwise run --estimate`, the same launches
// are estimated.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "cuda_check.h"

constexpr int count = 1 << 25;  // of each array
constexpr int threads = 256;
constexpr unsigned all_lanes = 0xFFFFFFFF;

__device__ inline int thread_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}
__device__ inline int column() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}
__device__ inline int row() {
    return blockIdx.y * blockDim.y + threadIdx.y;
}

__device__ inline unsigned hashed(unsigned x) {
    x = (x ^ x >> 15) * 0x2C1B3C6DU;
    x = (x ^ x >> 12) * 0x297A2D39U;
    return x ^ x >> 15;
}

__global__ void set_up(float* a, float* b, int* keys) {
    const int i = thread_index();
    const unsigned bits = hashed(i + 1);
    keys[i] = static_cast<int>(bits % count);
    a[i] = static_cast<float>(bits >> 8) * 0x1p-24F;
    b[i] = static_cast<float>(bits & 0xFFFF) * 0x1p-16F + 0.5F;
}

__global__ void set_up_cache(float4* filler) {
    if (filler[thread_index()].x == 1) filler[0].y = 1;
}

class Cases {
public:
    /// Its one argument is how often to time each launch.
    Cases(int argc, char** argv) : rounds_(argc > 1 ? std::atoi(argv[1]) : 1) {
        CUDA_CHECK(cudaMalloc(&a, count * sizeof *a));
        CUDA_CHECK(cudaMalloc(&b, count * sizeof *b));
        CUDA_CHECK(cudaMalloc(&out, count * sizeof *out));
        CUDA_CHECK(cudaMalloc(&keys, count * sizeof *keys));
        CUDA_CHECK(cudaMalloc(&filler_, count / 4 * sizeof *filler_));
        CUDA_CHECK(cudaMemset(filler_, 0, count / 4 * sizeof *filler_));
        CUDA_CHECK(cudaEventCreate(&start_));
        CUDA_CHECK(cudaEventCreate(&stop_));
        set_up<<<count / threads, threads>>>(a, b, keys);
    }

    /// Prints the median, in milliseconds.
    template <class Launch>
    void time(const char* name, const Launch& launch) {
        std::vector<float> times(rounds_);
        for (float& milliseconds : times) {
            set_up_cache<<<count / 4 / threads, threads>>>(filler_);
            CUDA_CHECK(cudaEventRecord(start_));
            launch();
            CUDA_CHECK(cudaEventRecord(stop_));
            CUDA_CHECK(cudaEventSynchronize(stop_));
            CUDA_CHECK(cudaGetLastError());
            CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start_, stop_));
        }
        std::sort(times.begin(), times.end());
        std::printf("%.6g %s\n", times[times.size() / 2], name);
    }

    float* a = nullptr;    ///< random, from 0 to 1
    float* b = nullptr;    ///< random, from 0.5 to 1.5
    float* out = nullptr;  ///< the only one that a case may write
    int* keys = nullptr;   ///< random, below `count`

private:
    int rounds_;
    float4* filler_ = nullptr;
    cudaEvent_t start_ = nullptr, stop_ = nullptr;
};

#define CASE(name, ...) cases.time(name, [&] { __VA_ARGS__; })
