// Prints the last of the running sums of 2^20 ones.

#include <cstdio>
#include <cub/device/device_scan.cuh>
#include <vector>

int main() {
    const std::vector<int> ones(1 << 20, 1);
    const int n = static_cast<int>(ones.size());
    int* values = nullptr;
    cudaMalloc(&values, 2 * n * sizeof(int));
    cudaMemcpy(values, ones.data(), n * sizeof(int), cudaMemcpyHostToDevice);

    void* scratch = nullptr;
    size_t scratch_bytes = 0;
    cub::DeviceScan::InclusiveSum(scratch, scratch_bytes, values, values + n, n);
    cudaMalloc(&scratch, scratch_bytes);
    cub::DeviceScan::InclusiveSum(scratch, scratch_bytes, values, values + n, n);

    int last = 0;
    cudaMemcpy(&last, values + 2 * n - 1, sizeof last, cudaMemcpyDeviceToHost);
    std::printf("%d\n", last);
}
