#include "cuda_check.h"
#include "nbody_port.h"

constexpr int threads_per_block = 128;

// TODO: write your kernels here. rsqrtf(s) gives 1 / sqrt(s).

void nbody_step(int n, float dt, Body* bodies) {
    // TODO: launch them, so that every velocity is updated before any body moves.
    CUDA_CHECK(cudaGetLastError());
}
