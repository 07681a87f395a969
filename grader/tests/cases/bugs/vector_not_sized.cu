// expect: bad-copy
#include <vector>
int main() {
    std::vector<float> host(10);
    float* d;
    cudaMalloc(&d, 400);
    cudaMemset(d, 0, 400);
    cudaMemcpy(host.data(), d, 400, cudaMemcpyDeviceToHost);  // <-- here
    return cudaFree(d);
}
