// expect: out-of-bounds
template <int N>
__global__ void fill() {
    __shared__ float tile[N][N];
    tile[threadIdx.y][threadIdx.x + 1] = 0;  // <-- here
}
int main() {
    fill<8><<<1, dim3(8, 8)>>>();
    return cudaDeviceSynchronize();
}
