#include <algorithm>
#include <vector>
using namespace std;
template <typename T>
__device__ inline void exchange_values(T& a, T& b) {
    T kept = a;
    a = b;
    b = kept;
}
struct Key {
    int value;
    short tag;
};
__global__ void sort_block(Key* keys) {
    extern __shared__ Key s[];
    const unsigned t = threadIdx.x;
    s[t] = keys[t];
    __syncthreads();
    for (unsigned k = 2; k <= blockDim.x; k *= 2)
        for (unsigned j = k / 2; j > 0; j /= 2) {
            const unsigned other = t ^ j;
            if (other > t && (s[t].value > s[other].value) == ((t & k) == 0)) exchange_values(s[t], s[other]);
            __syncthreads();
        }
    keys[t] = s[t];
}
int main() {
    vector<Key> keys(128);
    for (auto& key : keys) key.value = rand() % 1000;
    Key* d;
    cudaMalloc(&d, 128 * sizeof(Key));
    cudaMemcpy(d, &keys[0], 128 * sizeof(Key), cudaMemcpyHostToDevice);
    dim3 blockDim(min(128, 1024)), gridDim(max(1, 0));
    sort_block<<<gridDim, blockDim, blockDim.x * sizeof(Key)>>>(d);
    cudaMemcpy(&keys[0], d, 128 * sizeof(Key), cudaMemcpyDeviceToHost);
    cudaFree(d);
    return !is_sorted(keys.begin(), keys.end(), [](Key a, Key b) { return a.value < b.value; });
}
