constexpr int tile = 8, size = 19;
__global__ void relax(const float (*in)[size], float (*out)[size], int* changed) {
    __shared__ float s[tile + 2][tile + 2];
    const int x = blockIdx.x * tile + threadIdx.x, y = blockIdx.y * tile + threadIdx.y;
    for (int k = threadIdx.y * tile + threadIdx.x; k < (tile + 2) * (tile + 2); k += tile * tile) {
        const int gx = int(blockIdx.x * tile) + k % (tile + 2) - 1, gy = int(blockIdx.y * tile) + k / (tile + 2) - 1;
        const auto row = in[min(max(gy, 0), size - 1)];
        (&s[0][0])[k] = __ldg(&row[min(max(gx, 0), size - 1)]);
    }
    __syncthreads();
    const int a = threadIdx.y + 1, b = threadIdx.x + 1;
    float next;
    const bool inside = x < size && y < size;
    if (inside) next = fmaxf(fmaxf(s[a - 1][b], s[a + 1][b]), fmaxf(fmaxf(s[a][b - 1], s[a][b + 1]), s[a][b]));
    if (__syncthreads_or(inside && next != s[a][b]) && threadIdx.x == 0) *changed = 1;
    if (inside) out[y][x] = next;
}
int main() {
    float host[size][size] = {{7}}, (*a)[size], (*b)[size];
    int *changed, again, steps = 0;
    cudaMalloc(&a, sizeof host);
    cudaMalloc(&b, sizeof host);
    cudaMalloc(&changed, 4);
    cudaMemcpy(a, host, sizeof host, cudaMemcpyDefault);
    do {
        cudaMemset(changed, 0, 4);
        relax<<<dim3(3, 3), dim3(tile, tile)>>>(a, b, changed);
        std::swap(a, b);
        cudaMemcpy(&again, changed, 4, cudaMemcpyDeviceToHost);
    } while (again && ++steps);
    cudaFree(a);
    cudaFree(b);
    cudaFree(changed);
    return steps != 2 * (size - 1);
}
