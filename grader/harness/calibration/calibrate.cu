// Runs microbenchmarks on the GPU, and prints a card's file.

#include "harness/calibration/host.cuh"
#include "harness/calibration/memory.cuh"

using namespace warpwise;
using namespace warpwise::calibration;

namespace {

/// Noise can take a difference of two times below zero.
void require_positive(const char* name, double figure) {
    if (figure > 0) return;
    std::printf("%s came out as %g. Try again when nothing else is using the machine.\n", name, figure);
    std::exit(1);
}

int attribute(cudaDeviceAttr which) {
    int value = 0;
    require(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

Card card_with(const cudaDeviceProp& device) {
    Card card;
    card.architecture = 10 * device.major + device.minor;
    card.multiprocessors = device.multiProcessorCount;
    card.threads_per_multiprocessor = device.maxThreadsPerMultiProcessor;
    card.blocks_per_multiprocessor = device.maxBlocksPerMultiProcessor;
    card.shared_bytes_per_multiprocessor = static_cast<double>(device.sharedMemPerMultiprocessor);
    card.l2_bytes = device.l2CacheSize;
    card.memory_bytes = static_cast<double>(device.totalGlobalMem);
    card.memory_bus_bits = device.memoryBusWidth;
    card.memory_clock_khz = attribute(cudaDevAttrMemoryClockRate);
    card.copy_engines = device.asyncEngineCount;
    return card;
}

}  // namespace

int main() {
    cudaDeviceProp device{};
    require(cudaGetDeviceProperties(&device, 0));
    Card card = card_with(device);

    const size_t bytes = std::bit_floor(std::min(device.totalGlobalMem / 3, 2048 * mebibyte));
    float* buffer = nullptr;
    float* sink = nullptr;
    require(cudaMalloc(&buffer, bytes));
    require(cudaMalloc(&sink, sizeof(float4)));

    measure_multiprocessor(card, sink);
    measure_memory(card, buffer, bytes, sink);
    measure_launches(card);
    measure_copies(card, reinterpret_cast<char*>(buffer), bytes);
    measure_allocations(card, bytes / 2);

    card.for_each_figure(require_positive);
    std::printf("# Written by `warpwise calibrate`, with CUDA %d.%d.\nformat = 1\nname = \"%s\"\n\n[figures]\n",
                CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, device.name);
    card.for_each_figure([](const char* name, double figure) {
        std::printf(figure >= 1000 ? "%s = %.0f\n" : "%s = %.3g\n", name, figure);
    });
}
