// expect: invalid-free
int main() {
    float* d;
    cudaMalloc(&d, 4);
    free(d);  // <-- here
}
