// expect: leak
int main() {
    float* d = nullptr;
    for (int round = 0; round < 3; ++round) cudaMalloc(&d, 256);  // <-- here
    return cudaFree(d);
}
