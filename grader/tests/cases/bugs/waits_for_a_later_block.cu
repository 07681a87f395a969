// expect: unsupported
__device__ int arrived;
__global__ void meet() {
    atomicAdd(&arrived, 1);
    while (atomicAdd(&arrived, 0) < gridDim.x) {  // <-- here
    }
}
int main() {
    meet<<<2, 1>>>();
    return cudaDeviceSynchronize();
}
