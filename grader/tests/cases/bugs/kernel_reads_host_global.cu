// expect: device-access-to-host-memory
__device__ float scale_on_device = 2;
float scale = 2;
__global__ void apply(float* out) {
    *out = scale * scale_on_device;  // <-- here
}
int main() {
    float* d;
    cudaMalloc(&d, 4);
    apply<<<1, 1>>>(d);
    return cudaFree(d);
}
