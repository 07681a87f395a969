// expect: global-race
struct Hit {
    int who, where, what;
};
__global__ void note(Hit* hit) {
    const Hit mine{(int)threadIdx.x, 1, 2};
    *hit = mine;  // <-- here
}
int main() {
    Hit* d;
    cudaMalloc(&d, sizeof(Hit));
    note<<<1, 2>>>(d);
    return cudaFree(d);
}
