// expect: uninitialized-read
__global__ void pull(float3* out) {
    float3 sum;
    sum.x += 1;  // <-- here
    *out = sum;
}
int main() {
    float3* d;
    cudaMalloc(&d, 12);
    pull<<<1, 1>>>(d);
    return cudaFree(d);
}
