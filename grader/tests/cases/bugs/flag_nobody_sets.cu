// expect: endless-loop
__device__ volatile int flag;
__global__ void wait() {
    while (flag == 0) {  // <-- here
    }
}
int main() {
    wait<<<1, 32>>>();
    return cudaDeviceSynchronize();
}
