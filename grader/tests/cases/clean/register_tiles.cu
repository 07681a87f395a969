#include <vector>
template <int BM, int TM>
__global__ void multiply(int n, const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c) {
    __shared__ __align__(16) float as[2][BM * 8], bs[2][8 * BM];
    const uint row = threadIdx.x / (BM / TM), col = threadIdx.x % (BM / TM);
    float sums[TM][TM] = {}, left[TM], right[TM];
    for (int base = 0, side = 0; base < n; base += 8, side ^= 1) {
        for (uint k = threadIdx.x * 4; k < BM * 8; k += blockDim.x * 4) {
            const float4 v = reinterpret_cast<const float4*>(&a[(blockIdx.y * BM + k / 8) * n + base + k % 8])[0];
            *reinterpret_cast<float4*>(&as[side][k]) = v;
            reinterpret_cast<float4&>(bs[side][k]) =
                *(const float4*)(b + (base + k / BM) * n + blockIdx.x * BM + k % BM);
        }
        __syncthreads();
        for (int k = 0; k < 8; ++k) {
            for (int i = 0; i < TM; ++i) {
                left[i] = as[side][(row * TM + i) * 8 + k];
                right[i] = bs[side][k * BM + col * TM + i];
            }
            for (int i = 0; i < TM; ++i)
                for (int j = 0; j < TM; ++j) sums[i][j] = fmaf(left[i], right[j], sums[i][j]);
        }
    }
    for (int i = 0; i < TM; ++i) {
        float4 out;
        out.x = sums[i][0];
        out.y = sums[i][1];
        out.z = sums[i][2];
        out.w = sums[i][3];
        *(float4*)&c[(blockIdx.y * BM + row * TM + i) * n + blockIdx.x * BM + col * TM] = out;
    }
}
int main() {
    const int n = 32;
    std::vector<float> host(n * n, 2);
    float* d;
    cudaMalloc(&d, 2 * n * n * sizeof(float));
    cudaMemcpy(d, host.data(), n * n * sizeof(float), cudaMemcpyHostToDevice);
    multiply<16, 4><<<{2, 2}, 16>>>(n, d, d, d + n * n);
    cudaMemcpy(host.data(), d + n * n, n * n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(d);
    return host[n * n - 1] != 4 * n;
}
