// expect: host-access-to-device-memory
#include <cstdio>

__device__ int answer;
__global__ void think() { answer = 42; }
int main() {
    think<<<1, 1>>>();
    cudaDeviceSynchronize();
    printf("%d\n", answer);  // <-- here
}
