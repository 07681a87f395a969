#include "device_query.h"

static int ask(cudaDeviceAttr attribute) {
    int value = 0;
    cudaDeviceGetAttribute(&value, attribute, 0);
    return value;
}

Card describe_card() {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    static const int sms = ask(cudaDevAttrMultiProcessorCount);
    const float gigahertz = ask(cudaDevAttrMemoryClockRate) / 1e6f;
    return {device.name, sms, sms * ask(cudaDevAttrMaxThreadsPerMultiProcessor) / 32,
            gigahertz * ask(cudaDevAttrGlobalMemoryBusWidth) / 4};
}

bool capability_at_least(int major, int minor) {
    return ask(cudaDevAttrComputeCapabilityMajor) * 100 + ask(cudaDevAttrComputeCapabilityMinor) >=
           major * 100 + minor;
}

double best_occupancy(int threads_per_block) {
    const int warps = (threads_per_block + 31) / 32;
    const int blocks = min(ask(cudaDevAttrMaxBlocksPerMultiprocessor),
                           ask(cudaDevAttrMaxThreadsPerMultiProcessor) / (32 * warps));
    return 32.0 * blocks * warps / ask(cudaDevAttrMaxThreadsPerMultiProcessor);
}
