#include <algorithm>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <random>
#include <sstream>
#include <thread>
#include <vector>
template <class T>
struct Buffer {
    std::shared_ptr<T> memory;
    explicit Buffer(size_t n) {
        T* p;
        if (cudaMalloc(&p, n * sizeof(T))) throw std::runtime_error("no memory");
        memory.reset(p, cudaFree);
    }
    operator T*() const { return memory.get(); }
};
template <class F, class... Rest>
__global__ void each(int n, F f, Rest... rest) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) f(i, rest...);
}
Buffer<int> made_before_main(4);
int work(int factor) {
    Buffer<int> buffer(500);
    int* data = buffer;
    each<<<2, 64, 0, cudaStreamPerThread>>>(
        500, [=] __device__(int i, int extra) { data[i] = i * factor + extra; }, 1);
    std::vector<int> host(500);
    cudaMemcpy(host.data(), buffer, 2000, cudaMemcpyDeviceToHost);
    std::shuffle(host.begin(), host.end(), std::mt19937(1));
    std::sort(host.begin(), host.end(), std::greater<>());
    return host[0];
}
int main() {
    int results[2];
    std::thread other([&] { results[0] = work(2); });
    results[1] = work(3);
    other.join();
    std::map<std::string, std::function<int()>> table;
    std::vector<bool> flags;
    for (int i = 0; i < 6000; ++i) {
        table[std::string(30, 'k') + std::to_string(i)] = [i] { return i; };
        flags.push_back(i % 2);
    }
    try {
        Buffer<char> huge(size_t{1} << 50);
        return 1;
    } catch (const std::exception& e) {
        std::cout << e.what() << std::endl;
    }
    std::stringstream text;
    text << results[0] << ' ' << results[1];
    char letter;
    int a, b;
    text >> a >> letter >> b;
    return a != 999 || letter != '1' || b != 498 || table.size() != 6000 || !flags[1];
}
