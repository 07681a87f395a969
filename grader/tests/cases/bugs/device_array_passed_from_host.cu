// expect: device-access-to-host-memory
__device__ int table[32];
__global__ void fill(int* out) { out[threadIdx.x] = 1; }
int main() {
    fill<<<1, 32>>>(table);  // <-- here
    return cudaDeviceSynchronize();
}
