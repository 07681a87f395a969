// expect: failed-assertion
#include <cassert>

__global__ void check(int n) {
    assert(threadIdx.x < n);  // <-- here
}
int main() {
    check<<<1, 8>>>(5);
    return cudaDeviceSynchronize();
}
