// expect: global-race
struct Bead {
    float x, y, speed;
};
__global__ void follow(Bead* beads) {
    const Bead ahead = beads[threadIdx.x + 1];  // <-- here
    beads[threadIdx.x].x = ahead.x + 1;         // <-- here
}
int main() {
    Bead* d;
    cudaMalloc(&d, 33 * sizeof(Bead));
    cudaMemset(d, 0, 33 * sizeof(Bead));
    follow<<<1, 32>>>(d);
    return cudaFree(d);
}
