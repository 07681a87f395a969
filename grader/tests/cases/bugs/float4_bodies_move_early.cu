// expect: global-race
__global__ void step(float4* p) {
    float4 me = p[threadIdx.x];
    for (int j = 0; j < 4; ++j) {
        const auto other = p[j];  // <-- here
        me.x += other.x + 1;
    }
    p[threadIdx.x] = me;  // <-- here
}
int main() {
    float4* d;
    cudaMalloc(&d, 64);
    cudaMemset(d, 0, 64);
    step<<<1, 4>>>(d);
    return cudaFree(d);
}
