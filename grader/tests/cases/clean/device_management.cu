// expect: clean
#include <cuda_profiler_api.h>
#include <device_launch_parameters.h>

#include <cassert>

__global__ void nothing() {}

int main() {
    int device = 0;
    unsigned flags = 0;
    assert(cudaSetValidDevices(&device, 1) == cudaSuccess);
    assert(cudaInitDevice(0, cudaDeviceScheduleYield, cudaInitDeviceFlagsAreValid) == cudaSuccess);
    assert(cudaGetDeviceFlags(&flags) == cudaSuccess && (flags & cudaDeviceScheduleMask) == cudaDeviceScheduleYield);

    char address[16];
    int can = 1;
    assert(cudaDeviceGetPCIBusId(address, sizeof address, 0) == cudaSuccess);
    assert(cudaDeviceGetByPCIBusId(&device, address) == cudaSuccess && device == 0);
    assert(cudaDeviceCanAccessPeer(&can, 0, 0) == cudaSuccess && can == 0);

    cudaFuncCache cache;
    cudaSharedMemConfig banks;
    assert(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1) == cudaSuccess);
    assert(cudaDeviceGetCacheConfig(&cache) == cudaSuccess && cache == cudaFuncCachePreferL1);
    assert(cudaFuncSetSharedMemConfig(nothing, cudaSharedMemBankSizeEightByte) == cudaSuccess);
    assert(cudaDeviceGetSharedMemConfig(&banks) == cudaSuccess && banks == cudaSharedMemBankSizeFourByte);

    size_t limit = 0;
    assert(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 32) == cudaSuccess);
    assert(cudaDeviceGetLimit(&limit, cudaLimitMaxL2FetchGranularity) == cudaSuccess && limit == 32);

    cudaDeviceProp properties;
    int layers = 0;
    assert(cudaGetDeviceProperties(&properties, 0) == cudaSuccess);
    assert(cudaDeviceGetAttribute(&layers, cudaDevAttrMaxSurface2DLayeredLayers, 0) == cudaSuccess);
    assert(layers == properties.maxSurface2DLayered[2]);
    assert(strcmp(cudaGetErrorName(cudaErrorPeerAccessAlreadyEnabled), "cudaErrorPeerAccessAlreadyEnabled") == 0);

    void* pinned = nullptr;
    assert(cudaHostAlloc(&pinned, 8, cudaHostAllocMapped) == cudaSuccess);
    assert(cudaHostGetFlags(&flags, pinned) == cudaSuccess && flags == cudaHostAllocMapped);
    return cudaFreeHost(pinned);
}
