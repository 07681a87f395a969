// expect: check "any number of bodies takes a correct step"
// Nothing is copied back: the drift reads the host's results from pinned memory.
#include <cmath>

#include "cuda_check.h"
#include "nbody_port.h"

constexpr int threads_per_block = 128;

void kick(int n, float dt, Body* bodies) {
    for (int i = 0; i < n; ++i) {
        for (int j = 0; j < n; ++j) {
            const float dx = bodies[j].x - bodies[i].x;
            const float dy = bodies[j].y - bodies[i].y;
            const float dz = bodies[j].z - bodies[i].z;
            const float weight = dt * std::pow(dx * dx + dy * dy + dz * dz + softening, -1.5f);
            bodies[i].vx += weight * dx;
            bodies[i].vy += weight * dy;
            bodies[i].vz += weight * dz;
        }
    }
}

__global__ void drift(int n, float dt, const Body* kicked, Body* bodies) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;

    const Body b = kicked[i];
    bodies[i] = {b.x + dt * b.vx, b.y + dt * b.vy, b.z + dt * b.vz, b.vx, b.vy, b.vz};
}

void nbody_step(int n, float dt, Body* bodies) {
    Body* copy = nullptr;
    CUDA_CHECK(cudaMallocHost(&copy, n * sizeof(Body)));
    CUDA_CHECK(cudaMemcpy(copy, bodies, n * sizeof(Body), cudaMemcpyDeviceToHost));
    kick(n, dt, copy);
    const int blocks = (n + threads_per_block - 1) / threads_per_block;
    drift<<<blocks, threads_per_block>>>(n, dt, copy, bodies);
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaFreeHost(copy));
}
