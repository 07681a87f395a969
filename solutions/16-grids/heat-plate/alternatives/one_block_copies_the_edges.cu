#include "heat_plate.h"

#include <utility>

#include "cuda_check.h"

__global__ void copy_edges(int rows, int cols, const float* from, float* to) {
    const int bottom = (rows - 1) * cols;
    for (int col = threadIdx.x; col < cols; col += blockDim.x) {
        to[col] = from[col];
        to[bottom + col] = from[bottom + col];
    }
    for (int row = 1 + threadIdx.x; row < rows - 1; row += blockDim.x) {
        to[row * cols] = from[row * cols];
        to[row * cols + cols - 1] = from[row * cols + cols - 1];
    }
}

__global__ void step_inside(int rows, int cols, float factor, const float* now, float* next) {
    const int col = blockIdx.x * blockDim.x + threadIdx.x + 1;
    const int row = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (row >= rows - 1 || col >= cols - 1) return;
    const int i = row * cols + col;
    const float around = now[i - cols] + now[i + cols] + now[i - 1] + now[i + 1];
    next[i] = now[i] + factor * (around - 4 * now[i]);
}

void diffuse(int rows, int cols, int steps, float factor, float* plate, float* spare) {
    if (rows < 3 || cols < 3) return;
    copy_edges<<<1, 256>>>(rows, cols, plate, spare);

    const dim3 block(32, 8);
    const dim3 grid((cols - 3) / block.x + 1, (rows - 3) / block.y + 1);
    float* now = plate;
    float* next = spare;
    for (int step = 0; step < steps; ++step) {
        step_inside<<<grid, block>>>(rows, cols, factor, now, next);
        std::swap(now, next);
    }
    CUDA_CHECK(cudaGetLastError());
    if (now != plate) {
        CUDA_CHECK(cudaMemcpy(plate, now, sizeof(float) * rows * cols, cudaMemcpyDeviceToDevice));
    }
}
