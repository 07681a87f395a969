// Prints what the runtime API returns, right and wrong. runtime.txt is what a real GPU printed.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define SHOW(...) std::printf("%s -> %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))
#define LAUNCH(...) \
    __VA_ARGS__;    \
    std::printf("%s -> %s\n", #__VA_ARGS__, cudaGetErrorName(cudaGetLastError()))

__constant__ int table[4];
int on_host[4];

__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void store(int* p) { *p = 1; }
__global__ void insist(int n) { assert(n > 0); }
__global__ void speak() { printf("device %d\n", threadIdx.x); }

void memory() {
    int host[64] = {}, other[64] = {};
    int *device = nullptr, *second = nullptr, *pinned = nullptr;
    void* none = nullptr;
    size_t pitch = 0;
    SHOW(cudaMalloc(&none, 0));
    SHOW(cudaMalloc(&none, size_t{1} << 50));
    SHOW(cudaPeekAtLastError());
    SHOW(cudaMalloc(&device, 256));
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaMallocPitch(&second, &pitch, 100, 4));
    std::printf("pitch %zu\n", pitch);
    SHOW(cudaMallocHost(&pinned, 256));
    SHOW(cudaMemcpy(device, host, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, host, 256, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(host, device, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, device, 256, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(host, other, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, other, 256, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(second, device, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(second, device, 256, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(host, device, 256, cudaMemcpyHostToHost));
    SHOW(cudaMemcpy(pinned, device, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(pinned, device, 256, cudaMemcpyDefault));
    SHOW(cudaMemcpy(host, device, 256, cudaMemcpyKind(7)));
    SHOW(cudaMemcpy(device + 1, host, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, host, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(second, pitch, host, 16, 32, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(device, 0, 257));
    SHOW(cudaMemset(host, 0, 4));
    SHOW(cudaMemset(pinned, 0, 4));
    SHOW(cudaMemcpyToSymbol(table, host, 16));
    SHOW(cudaMemcpyToSymbol(table, host, 16, 4));
    SHOW(cudaMemcpyToSymbol(on_host, host, 16));
    SHOW(cudaMemcpyToSymbol(table, host, 16, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaHostGetDevicePointer(&none, host, 0));
    SHOW(cudaHostUnregister(host));
    for (const void* pointer : {(void*)host, (void*)pinned, (void*)device}) {
        cudaPointerAttributes attributes{};
        SHOW(cudaPointerGetAttributes(&attributes, pointer));
        std::printf("type %d\n", attributes.type);
    }
    SHOW(cudaFree(nullptr));
    SHOW(cudaFree(host));
    SHOW(cudaFree(device + 1));
    SHOW(cudaFreeHost(device));
    SHOW(cudaFree(pinned));
    SHOW(cudaFreeHost(pinned));
    SHOW(cudaFree(device));
    SHOW(cudaFree(device));
    SHOW(cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaFree(second));
    cudaGetLastError();
}

void launches() {
    LAUNCH(nothing<<<1, 1024>>>());
    LAUNCH(nothing<<<1, 1025>>>());
    LAUNCH(nothing<<<0, 1>>>());
    LAUNCH(nothing<<<1, 0>>>());
    LAUNCH(nothing<<<1, dim3(1, 1, 65)>>>());
    LAUNCH(nothing<<<dim3(1, 65536), 1>>>());
    LAUNCH(nothing<<<1, 1, 49152>>>());
    LAUNCH(nothing<<<1, 1, 49153>>>());
    SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
    LAUNCH(nothing<<<1, 1, 65536>>>());
    LAUNCH(bounded<<<1, 65>>>());
    nothing<<<1, 1025>>>();
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    speak<<<1, 2>>>();
    std::printf("the host goes first\n");
    SHOW(cudaDeviceSynchronize());
}

void streams() {
    cudaEvent_t start, stop, untimed;
    cudaStream_t stream;
    float ms = 0;
    int value = 0;
    SHOW(cudaSetDevice(99));
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
    SHOW(cudaStreamCreateWithFlags(&stream, 8));
    SHOW(cudaStreamCreate(&stream));
    SHOW(cudaStreamDestroy(nullptr));
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
    SHOW(cudaEventQuery(start));
    SHOW(cudaStreamWaitEvent(stream, start));
    SHOW(cudaEventElapsedTime(&ms, start, stop));
    for (cudaEvent_t event : {start, untimed, stop}) cudaEventRecord(event, stream);
    SHOW(cudaEventSynchronize(stop));
    SHOW(cudaEventElapsedTime(&ms, start, stop));
    SHOW(cudaEventElapsedTime(&ms, start, untimed));
    SHOW(cudaStreamDestroy(stream));
    cudaGetLastError();
}

void after_a_fault() {
    int* device = nullptr;
    int count = 0;
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaMalloc(&device, 4));
    SHOW(cudaGetDeviceCount(&count));
    LAUNCH(nothing<<<1, 1>>>());
    SHOW(cudaDeviceSynchronize());
}

int main(int argc, char** argv) {
    const char* part = argc > 1 ? argv[1] : "";
    int* device = nullptr;
    if (std::strcmp(part, "calls") == 0) {
        memory();
        launches();
        streams();
        for (const int code : {0,   1,   2,   3,   4,   9,   12,  13,  16,  17,  21,  35,  46,  52,  98,  100, 101,
                               209, 215, 400, 600, 700, 701, 702, 710, 712, 713, 715, 716, 719, 800, 801, 999}) {
            std::printf("%d %s: %s\n", code, cudaGetErrorName(cudaError_t(code)),
                        cudaGetErrorString(cudaError_t(code)));
        }
        return 0;
    }
    cudaMalloc(&device, 64);
    if (std::strcmp(part, "null") == 0) store<<<1, 1>>>(nullptr);
    if (std::strcmp(part, "misaligned") == 0) store<<<1, 1>>>((int*)((char*)device + 1));
    if (std::strcmp(part, "assert") == 0) insist<<<1, 1>>>(0);
    after_a_fault();
}
