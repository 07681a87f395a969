// Four host threads each push a chunk through a stream of their own, and wait for it.
#include <algorithm>
#include <thread>
#include <vector>

#include "copy_overlap.h"

constexpr int threads = 256;
constexpr int chunk_count = 4;

__global__ void scramble(int n, int rounds, Key* keys) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        keys[i] = scrambled(keys[i], rounds);
    }
}

void scramble_chunk(int count, int rounds, const Key* in, Key* out, Key* d_chunk) {
    const size_t bytes = count * sizeof(Key);
    const int blocks = (count + threads - 1) / threads;
    cudaMemcpyAsync(d_chunk, in, bytes, cudaMemcpyHostToDevice, cudaStreamPerThread);
    scramble<<<blocks, threads, 0, cudaStreamPerThread>>>(count, rounds, d_chunk);
    cudaMemcpyAsync(out, d_chunk, bytes, cudaMemcpyDeviceToHost, cudaStreamPerThread);
    cudaStreamSynchronize(cudaStreamPerThread);
}

void scramble_all(int n, int rounds, const Key* in, Key* out, Key* d_scratch) {
    const int size = (n + chunk_count - 1) / chunk_count;
    std::vector<std::thread> workers;
    for (int first = 0; first < n; first += size) {
        workers.emplace_back(scramble_chunk, std::min(size, n - first), rounds, in + first,
                             out + first, d_scratch + first);
    }
    for (std::thread& worker : workers) worker.join();
}
