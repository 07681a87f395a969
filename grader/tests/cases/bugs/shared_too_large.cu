// expect: invalid-launch
__global__ void fill() {
    __shared__ float tile[128][128];
    tile[0][threadIdx.x] = 0;
}
int main() {
    fill<<<1, 32>>>();  // <-- here
    return cudaDeviceSynchronize();
}
