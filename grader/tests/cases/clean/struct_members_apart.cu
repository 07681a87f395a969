struct Bead {
    float x, y, speed;
};
__device__ float gap(Bead a, Bead b) { return b.x - a.x; }
__global__ void pull(Bead* beads) {
    Bead me = beads[threadIdx.x];
    for (int j = 0; j < blockDim.x; ++j) me.speed += gap(me, beads[j]);
    beads[threadIdx.x] = me;
}
int main() {
    Bead host[40], *d;
    for (int i = 0; i < 40; ++i) host[i] = {float(i), 0, 0};
    cudaMalloc(&d, sizeof host);
    cudaMemcpy(d, host, sizeof host, cudaMemcpyHostToDevice);
    pull<<<1, 40>>>(d);
    cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return host[0].speed != 780;
}
