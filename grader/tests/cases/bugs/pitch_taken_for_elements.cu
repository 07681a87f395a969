// expect: out-of-bounds
__global__ void clear(float* image, size_t pitch) {
    image[threadIdx.y * pitch + threadIdx.x] = 0;  // <-- here
}
int main() {
    float* d;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, 32, 8);
    clear<<<1, dim3(8, 8)>>>(d, pitch);
    return cudaFree(d);
}
