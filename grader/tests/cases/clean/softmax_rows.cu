#include <cfloat>
#include <cstdint>
namespace ops {
struct Max {
    template <typename T>
    __device__ T operator()(T a, T b) const {
        return a > b ? a : b;
    }
};
struct Sum {
    template <typename T>
    __device__ T operator()(T a, T b) const {
        return a + b;
    }
};
template <typename Op>
__inline__ __device__ float across_warp(float v, Op op) {
    for (int bit = 16; bit; bit >>= 1) v = op(v, __shfl_xor_sync(uint32_t(-1), v, bit));
    return v;
}
template <typename Op>
static __device__ float across_block(float v, Op op, float nothing) {
    static __shared__ float each[32];
    v = across_warp(v, op);
    __syncthreads();
    if (threadIdx.x % 32 == 0) each[threadIdx.x / 32] = v;
    __syncthreads();
    return across_warp(threadIdx.x % 32 < blockDim.x / 32 ? each[threadIdx.x % 32] : nothing, op);
}
}  // namespace ops
__global__ void softmax(float* x, int64_t width) {
    x += blockIdx.x * width;
    float top = -FLT_MAX, sum = 0;
    for (int64_t i = threadIdx.x; i < width; i += blockDim.x) top = fmax(top, x[i]);
    top = ops::across_block(top, ops::Max{}, -INFINITY);
    for (int64_t i = threadIdx.x; i < width; i += blockDim.x) sum += x[i] = __expf(x[i] - top);
    sum = ops::across_block(sum, ops::Sum(), 0);
    for (int64_t i = threadIdx.x; i < width; i += blockDim.x) x[i] = __fdividef(x[i], sum);
}
int main() {
    float *d, last;
    cudaMalloc(&d, 3 * 200 * 4);
    cudaMemset(d, 0, 3 * 200 * 4);
    softmax<<<3, 96>>>(d, 200);
    cudaMemcpy(&last, d + 599, 4, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return std::abs(last - 0.005f) > 1e-6;
}
