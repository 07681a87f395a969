// Unset values pass through locals, calls, structs, shuffles and shared memory, and are dropped before any use.
struct Pair {
    float value;
    char tag;
};

__device__ float fetch(const float* from, int i) { return __ldg(from + i); }
__device__ Pair pair_of(float value, char tag) { return {value, tag}; }

__global__ void sum(const float* in, int n, float* out) {
    __shared__ float4 staged[32];
    const int t = threadIdx.x;
    const float first = fetch(in, 2 * t), second = in[2 * t + 1];
    const Pair pair = pair_of(second, 2 * t + 1 < n);
    staged[t] = make_float4(first, pair.value, 0, 0);
    __syncthreads();
    const float4 other = staged[31 - t];
    const int at = 2 * (31 - t);
    float total = (at < n ? other.x : 0.0f) + (at + 1 < n ? other.y : 0.0f);
    const float neighbours = __shfl_xor_sync(~0U, first, 1);
    if (2 * (t ^ 1) < n) total = fmaxf(total, neighbours - 1);
    if (pair.tag) total += 0 * pair.value;
    atomicAdd(out, total);
}

int main() {
    const int n = 37;
    float ones[n], total = 0, *in, *out;
    for (float& one : ones) one = 1;
    cudaMalloc(&in, 64 * sizeof(float));
    cudaMalloc(&out, sizeof(float));
    cudaMemset(out, 0, sizeof(float));
    cudaMemcpy(in, ones, sizeof ones, cudaMemcpyHostToDevice);
    sum<<<1, 32>>>(in, n, out);
    cudaMemcpy(&total, out, sizeof total, cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(out);
    return total != n;
}
