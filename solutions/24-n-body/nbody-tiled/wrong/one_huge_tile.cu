// expect: invalid-launch
#include "cuda_check.h"
#include "nbody_tiled.h"

constexpr int threads_per_block = 256;

__device__ float4 body_at(const float4* positions, int i, int n) {
    return i < n ? positions[i] : make_float4(0.0f, 0.0f, 0.0f, 0.0f);
}

__global__ void kick(int n, float dt, const float4* positions, float4* velocities) {
    extern __shared__ float4 tile[];

    const int i = blockIdx.x * threads_per_block + threadIdx.x;
    const float4 self = body_at(positions, i, n);
    float3 pull = {0.0f, 0.0f, 0.0f};

    for (int j = threadIdx.x; j < n; j += threads_per_block) tile[j] = positions[j];
    __syncthreads();
    for (int j = 0; j < n; ++j) {
        const float4 source = tile[j];
        const float dx = source.x - self.x;
        const float dy = source.y - self.y;
        const float dz = source.z - self.z;
        const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
        const float weight = source.w * inverse * inverse * inverse;
        pull.x += weight * dx;
        pull.y += weight * dy;
        pull.z += weight * dz;
    }

    if (i < n) {
        velocities[i].x += dt * pull.x;
        velocities[i].y += dt * pull.y;
        velocities[i].z += dt * pull.z;
    }
}

__global__ void drift(int n, float dt, float4* positions, const float4* velocities) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;

    const float4 p = positions[i];
    const float4 v = velocities[i];
    positions[i] = make_float4(p.x + dt * v.x, p.y + dt * v.y, p.z + dt * v.z, p.w);
}

void nbody_step(int n, float dt, float4* positions, float4* velocities) {
    const int blocks = (n + threads_per_block - 1) / threads_per_block;
    kick<<<blocks, threads_per_block, n * sizeof(float4)>>>(n, dt, positions, velocities);
    CUDA_CHECK(cudaGetLastError());
    drift<<<blocks, threads_per_block>>>(n, dt, positions, velocities);
    CUDA_CHECK(cudaGetLastError());
}
