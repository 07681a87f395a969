// expect: bad-copy
#include <cuda_runtime.h>
#include <cstdio>

__global__ void lift(float* best) { best[threadIdx.x] = fmaxf(best[threadIdx.x], -100.0f * threadIdx.x); }

int main() {
    const int n = 32;
    float best[n], *d_best;
    cudaMalloc(&d_best, sizeof best);
    cudaMemset(d_best, -1000.0f, sizeof best);  // <-- here
    lift<<<1, n>>>(d_best);
    cudaMemcpy(best, d_best, sizeof best, cudaMemcpyDeviceToHost);
    cudaFree(d_best);
    int wrong = 0;
    for (int i = 0; i < n; i++) wrong += best[i] != (i < 10 ? -100.0f * i : -1000.0f);
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
