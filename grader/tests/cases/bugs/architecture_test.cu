// expect: unsupported
__host__ __device__ int side() {
#ifdef __CUDA_ARCH__  // <-- here
    return 1;
#endif
    return 0;
}
int main() { return side(); }
