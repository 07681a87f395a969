// expect: check "the work is shared among threads on the GPU"
#include <utility>

#include "heat_plate.h"

__global__ void step_kernel(int rows, int cols, float factor, const float* now, float* next) {
    for (int row = threadIdx.y; row < rows; row += blockDim.y) {
        for (int col = threadIdx.x; col < cols; col += blockDim.x) {
            const int i = row * cols + col;
            float t = now[i];
            if (row > 0 && row < rows - 1 && col > 0 && col < cols - 1) {
                t += factor * (now[i - cols] + now[i + cols] + now[i - 1] + now[i + 1] - 4 * t);
            }
            next[i] = t;
        }
    }
}

void diffuse(int rows, int cols, int steps, float factor, float* plate, float* spare) {
    for (int step = 0; step < steps; ++step) {
        step_kernel<<<1, dim3(32, 32)>>>(rows, cols, factor, plate, spare);
        std::swap(plate, spare);
    }
    if (steps % 2 == 1) {
        cudaMemcpy(spare, plate, sizeof(float) * rows * cols, cudaMemcpyDeviceToDevice);
    }
}
