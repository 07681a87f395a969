// expect: shared-race
__global__ void tiles(float* out) {
    __shared__ float4 tile[32];
    float sum = 0;
    for (int round = 0; round < 2; ++round) {
        tile[threadIdx.x] = make_float4(1, 1, 1, 1);  // <-- here
        __syncthreads();
        for (int k = 0; k < 32; ++k) {
            const float4 v = tile[k];  // <-- here
            sum += v.x;
        }
    }
    out[threadIdx.x] = sum;
}
int main() {
    float* d;
    cudaMalloc(&d, 128);
    tiles<<<1, 32>>>(d);
    return cudaFree(d);
}
