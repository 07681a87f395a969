// expect: device-access-to-host-memory
#include <cuda_runtime.h>
#include <cstdio>
#include <new>

struct Shape {
    __host__ __device__ virtual int area() const = 0;
};
struct Square : Shape {
    int side;
    __host__ __device__ Square(int s) : side(s) {}
    __host__ __device__ int area() const override { return side * side; }
};

__global__ void measure(const Shape* shape, int* out) {
    *out = shape->area();  // <-- here
}

int main() {
    Square* d_square;
    int *d_out, out = 0;
    cudaMalloc(&d_square, sizeof(Square));
    cudaMalloc(&d_out, sizeof(int));
    Square square(6);
    cudaMemcpy(d_square, &square, sizeof square, cudaMemcpyHostToDevice);  // <-- here
    measure<<<1, 1>>>(d_square, d_out);
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_square);
    cudaFree(d_out);
    int wrong = out != 36;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
