// expect: global-race
#include "cuda_check.h"
#include "nbody_port.h"

constexpr int threads_per_block = 128;

__global__ void update_velocities(int n, float dt, Body* bodies) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;

    const float x = bodies[i].x;
    const float y = bodies[i].y;
    const float z = bodies[i].z;
    float ax = 0.0f;
    float ay = 0.0f;
    float az = 0.0f;
    for (int j = 0; j < n; ++j) {
        const float dx = bodies[j].x - x;
        const float dy = bodies[j].y - y;
        const float dz = bodies[j].z - z;
        const float inverse_distance = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
        const float weight = inverse_distance * inverse_distance * inverse_distance;
        ax += dx * weight;
        ay += dy * weight;
        az += dz * weight;
    }
    bodies[i].vx += dt * ax;
    bodies[i].vy += dt * ay;
    bodies[i].vz += dt * az;
    bodies[i].x += dt * bodies[i].vx;
    bodies[i].y += dt * bodies[i].vy;
    bodies[i].z += dt * bodies[i].vz;
}

void nbody_step(int n, float dt, Body* bodies) {
    const int blocks = (n + threads_per_block - 1) / threads_per_block;
    update_velocities<<<blocks, threads_per_block>>>(n, dt, bodies);
    CUDA_CHECK(cudaGetLastError());
}
