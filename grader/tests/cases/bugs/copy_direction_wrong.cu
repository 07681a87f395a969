// expect: bad-copy
#include <cstdio>

__global__ void addOne(int* x) { x[threadIdx.x] += 1; }

int main() {
    const int n = 80;
    int x[n];
    for (int i = 0; i < n; i++) x[i] = i;
    int* d_x;
    cudaMalloc(&d_x, sizeof(x));
    cudaMemcpy(d_x, x, sizeof(x), cudaMemcpyHostToDevice);
    addOne<<<1, n>>>(d_x);
    cudaMemcpy(x, d_x, sizeof(x), cudaMemcpyHostToDevice);  // <-- here
    cudaFree(d_x);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (x[i] != i + 1) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
