// expect: out-of-bounds
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

int main() {
    int* values = nullptr;
    cudaMalloc(&values, 100 * sizeof(int));
    thrust::fill(thrust::device, values, values + 101, 7);  // <-- here
    cudaFree(values);
}
