// Prints the time of an upload and a download, first in one stream and then in two. Then a sum, which must be right.
// With an argument, it ends with a launch that is steered by the results of one that is too large to run.

#include <cassert>
#include <cstdio>

constexpr int bytes = 16 << 20;

__global__ void count(int* total) { atomicAdd(total, 1); }

__global__ void scramble(int turns, int* keys) {
    unsigned key = threadIdx.x;
    for (int turn = 0; turn < turns; ++turn) key = key * key + 1;
    keys[blockIdx.x * blockDim.x + threadIdx.x] = key % 1024;
}

__global__ void follow(const int* keys, int* out) { out[keys[threadIdx.x]] = 1; }

int main(int argc, char**) {
    char* host = nullptr;
    int* first = nullptr;
    int* second = nullptr;
    cudaMallocHost(&host, 2 * bytes);
    cudaMalloc(&first, bytes);
    cudaMalloc(&second, bytes);
    cudaMemset(second, 0, bytes);

    cudaStream_t streams[2];
    cudaEvent_t start, stop;
    for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    for (const cudaStream_t down : streams) {
        cudaEventRecord(start);
        cudaMemcpyAsync(first, host, bytes, cudaMemcpyHostToDevice, streams[0]);
        cudaMemcpyAsync(host + bytes, second, bytes, cudaMemcpyDeviceToHost, down);
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        float milliseconds = 0;
        cudaEventElapsedTime(&milliseconds, start, stop);
        std::printf("%f\n", milliseconds);
    }

    for (int launch = 0; launch < 100; ++launch) count<<<50, 20>>>(second);
    int total = 0;
    cudaMemcpy(&total, second, sizeof total, cudaMemcpyDeviceToHost);
    std::printf("%d\n", total);
    if (argc == 1) return 0;

    scramble<<<4096, 1024>>>(1'000'000, first);
    follow<<<1, 32>>>(first, second);
    cudaMemcpy(&total, first + 1, sizeof total, cudaMemcpyDeviceToHost);
    assert(total % 2 == 1);  // it would be, had `scramble` been run
}
