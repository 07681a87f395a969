// expect: invalid-free
#include <cstdio>

struct Canvas {
    unsigned char* pixels = nullptr;
    explicit Canvas(int n) { cudaMalloc(&pixels, n); }
    ~Canvas() {
        cudaFree(pixels);  // <-- here
    }
};

__global__ void gradient(unsigned char* pixels) { pixels[threadIdx.x] = 255 - threadIdx.x; }

int main() {
    const int n = 256;
    unsigned char image[n] = {};
    Canvas canvas(n);
    gradient<<<1, n>>>(canvas.pixels);
    cudaMemcpy(image, canvas.pixels, n, cudaMemcpyDeviceToHost);
    cudaFree(canvas.pixels);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (image[i] != 255 - i) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
