// expect: host-access-to-device-memory
#include <algorithm>
int main() {
    int *d, host[8];
    cudaMalloc(&d, 32);
    cudaMemset(d, 0, 32);
    std::copy(d, d + 8, host);  // <-- here
    return cudaFree(d);
}
