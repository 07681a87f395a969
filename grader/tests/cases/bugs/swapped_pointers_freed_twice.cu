// expect: invalid-free
int main() {
    float *now, *next;
    cudaMalloc(&now, 64);
    cudaMalloc(&next, 64);
    now = next;
    cudaFree(now);
    cudaFree(next);  // <-- here
}
