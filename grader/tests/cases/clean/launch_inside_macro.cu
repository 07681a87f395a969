#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                        \
    do {                                                                   \
        cudaError_t status = (call);                                       \
        if (status != cudaSuccess) {                                       \
            printf("line %d: %s\n", __LINE__, cudaGetErrorString(status)); \
            exit(EXIT_FAILURE);                                            \
        }                                                                  \
    } while (0)

#define LAUNCH(kernel, count, ...)                        \
    do {                                                  \
        kernel<<<((count) + 63) / 64, 64>>>(__VA_ARGS__); \
        CHECK(cudaGetLastError());                        \
    } while (0)

#define RUN_OP(op, ...) op##Kernel<<<2, 64>>>(__VA_ARGS__)
#define AND_WAIT(...)                   \
    do {                                \
        __VA_ARGS__;                    \
        CHECK(cudaDeviceSynchronize()); \
    } while (0)
#define CONFIG(grid, block) <<<grid, block>>>

__global__ void addKernel(int* x, int n, int amount) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] += amount;
}

int main() {
    const int n = 100;
    int x[n] = {}, *d_x;
    CHECK(cudaMalloc(&d_x, sizeof(x)));
    CHECK(cudaMemset(d_x, 0, sizeof(x)));
    LAUNCH(addKernel, n, d_x, n, 1);
    RUN_OP(add, d_x, n, 10);
    AND_WAIT(addKernel<<<1, 128>>>(d_x, n, 100));
    addKernel CONFIG(4, 32)(d_x, n, 1000);
    CHECK(cudaMemcpy(x, d_x, sizeof(x), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_x));
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (x[i] != 1111) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
