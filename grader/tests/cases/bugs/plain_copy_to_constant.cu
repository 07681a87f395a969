// expect: bad-copy
__constant__ float weights[4];
int main() {
    const float host[4] = {1, 2, 3, 4};
    return cudaMemcpy(weights, host, sizeof host, cudaMemcpyHostToDevice);  // <-- here
}
