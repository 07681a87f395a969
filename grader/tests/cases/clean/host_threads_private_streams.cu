// expect: clean
// Each host thread has its own stream, pinned buffer and device buffer: nothing is shared.
#include <atomic>
#include <thread>
#include <vector>
constexpr int count = 60000;
std::atomic<int> wrong{0};
__global__ void twice(int* v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) v[i] *= 2;
}
void work(int who) {
    cudaStream_t s;
    int *host, *dev;
    cudaStreamCreate(&s);
    cudaMallocHost(&host, count * sizeof(int));
    cudaMalloc(&dev, count * sizeof(int));
    for (int round = 0; round < 4; ++round) {
        for (int i = 0; i < count; ++i) host[i] = i + who;
        cudaMemcpyAsync(dev, host, count * sizeof(int), cudaMemcpyHostToDevice, s);
        twice<<<(count + 255) / 256, 256, 0, s>>>(dev);
        cudaMemcpyAsync(host, dev, count * sizeof(int), cudaMemcpyDeviceToHost, s);
        cudaStreamSynchronize(s);
        for (int i = 0; i < count; ++i) wrong += host[i] != 2 * (i + who);
    }
    cudaFree(dev);
    cudaFreeHost(host);
    cudaStreamDestroy(s);
}
int main() {
    std::vector<std::thread> team;
    for (int who = 0; who < 6; ++who) team.emplace_back(work, who);
    for (auto& t : team) t.join();
    return wrong != 0;
}
