// expect: out-of-bounds
#include <cublas_v2.h>

int main() {
    float* all = nullptr;
    cudaMalloc(&all, 3 * 16 * sizeof(float));
    cudaMemset(all, 0, 3 * 16 * sizeof(float));
    cublasHandle_t handle;
    cublasCreate(&handle);
    const float one = 1;
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, all, 4, all + 16, 4, &one, all + 32, 8);  // <-- here
    cublasDestroy(handle);
    cudaFree(all);
}
