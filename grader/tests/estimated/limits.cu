// Each launch has one thing that holds it back. A comment names that, and marks the line that is to blame.

#include <cooperative_groups.h>

constexpr int n = 1 << 26;
constexpr int side = 8192;

__device__ int index_of_thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void wide_copy(const float4* in, float4* out) {
    out[index_of_thread()] = in[index_of_thread()];  // wide_copy: memory-bandwidth
}

__global__ void down_columns(const float* in, float* out) {
    const int i = index_of_thread();
    const float value = in[i];
    out[i % side * side + i / side] = value;  // down_columns: uncoalesced-access
}

__global__ void one_bank(int turns, float* out) {
    __shared__ float column[32][32];
    column[threadIdx.x % 32][threadIdx.x / 32] = 1;
    __syncthreads();
    float sum = 0;
    for (int turn = 0; turn < turns; ++turn) {
        sum += column[threadIdx.x % 32][turn % 8];  // one_bank: bank-conflicts
    }
    out[index_of_thread()] = sum;
}

__global__ void one_address(float* out) {
    atomicAdd(out, 1.0F);  // one_address: atomics
}

__global__ void in_double(int turns, double* out) {
    double x = threadIdx.x;
    double y = blockIdx.x;
    for (int turn = 0; turn < turns; ++turn) {
        x = x * x + y, y = y * y + x;  // in_double: double-precision
    }
    out[index_of_thread()] = x + y;
}

__global__ void one_block(int count, const float* in, float* out) {
    for (int i = threadIdx.x; i < count; i += blockDim.x) out[i] = in[i];
}

__global__ void waits_for_grid(float* out) {
    cooperative_groups::this_grid().sync();
    out[index_of_thread()] = 1;
}

int main() {
    float* in = nullptr;
    float* out = nullptr;
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&out, n * sizeof(float));
    cudaMemset(in, 0, n * sizeof(float));

    one_block<<<1, 256>>>(n, in, out);  // one_block: too-few-blocks
    one_block<<<1, 256>>>(n / 10, in + n / 2, out + n / 2);
    wide_copy<<<n / 4 / 256, 256>>>(reinterpret_cast<float4*>(in), reinterpret_cast<float4*>(out));
    down_columns<<<n / 256, 256>>>(in, out);
    one_bank<<<n / 256, 256>>>(10'000, out);
    one_address<<<n / 32, 256>>>(out);
    in_double<<<n / 2 / 256, 256>>>(100'000, reinterpret_cast<double*>(out));

    void* arguments[] = {&out};
    cudaLaunchCooperativeKernel(reinterpret_cast<void*>(waits_for_grid), 132, 64, arguments);
    cudaDeviceSynchronize();
    cudaFree(in);
    cudaFree(out);
}
