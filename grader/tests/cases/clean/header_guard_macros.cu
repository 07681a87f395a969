// expect: clean
// Helper headers switch their CUDA parts on by testing the toolkit's own include guards.
#include <cuda_runtime.h>
#include <cstdio>
#ifdef __DRIVER_TYPES_H__
static bool fine(cudaError_t status) { return status == cudaSuccess; }
#endif
#ifdef __CUDA_RUNTIME_H__
static int cards() {
    int n = 0;
    cudaGetDeviceCount(&n);
    return n;
}
#endif
int main() { return fine(cudaSetDevice(0)) && cards() >= 1 ? 0 : 1; }
