// expect: host-access-to-device-memory
int main() {
    float** rows;
    cudaMalloc(&rows, 4 * sizeof(float*));
    cudaMalloc(&rows[0], 256);  // <-- here
}
