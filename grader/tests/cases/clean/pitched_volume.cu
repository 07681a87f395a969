__global__ void number(char* base, size_t pitch) {
    const uint3 t = threadIdx;
    const dim3 size = blockDim;
    reinterpret_cast<short*>(base + (blockIdx.z * size.z + t.z) * size.y * pitch + t.y * pitch)[t.x] =
        t.x + 10 * t.y + 100 * (blockIdx.z * size.z + t.z);
}
int main() {
    char* d;
    size_t pitch;
    short host[4][3][5];
    cudaMallocPitch(&d, &pitch, 5 * sizeof(short), 12);
    cudaMemset2D(d, pitch, 0, 10, 12);
    number<<<dim3(1, 1, 2), dim3(5, 3, 2)>>>(d, pitch);
    cudaMemcpy2D(host, 10, d, pitch, 10, 12, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return host[3][2][4] != 324;
}
