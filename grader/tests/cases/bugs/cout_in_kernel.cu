// expect: wrong-execution-space
#include <iostream>
__global__ void hello() {
    std::cout << "hello from " << threadIdx.x << "\n";  // <-- here
}
int main() {
    hello<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
