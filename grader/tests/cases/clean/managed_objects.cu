struct Managed {
    void* operator new(size_t bytes) {
        void* p;
        cudaMallocManaged(&p, bytes);
        return p;
    }
    void operator delete(void* p) { cudaFree(p); }
};
struct Tally : Managed {
    int counts[4] = {};
    __host__ __device__ int& operator[](int i) { return counts[i]; }
};
__device__ __managed__ int launches = 5;
__global__ void count(Tally& tally) {
    atomicAdd(&tally[threadIdx.x % 4], 1);
    if (threadIdx.x == 0) ++launches;
}
int main() {
    Tally* tally = new Tally;
    cudaMemAdvise(tally, sizeof *tally, cudaMemAdviseSetPreferredLocation,
                  cudaMemLocation{cudaMemLocationTypeDevice, 0});
    cudaMemPrefetchAsync(tally, sizeof *tally, cudaMemLocation{cudaMemLocationTypeDevice, 0}, 0);
    count<<<1, 64>>>(*tally);
    cudaMemPrefetchAsync(tally, sizeof *tally, cudaMemLocation{cudaMemLocationTypeHost, 0}, 0);
    cudaDeviceSynchronize();
    const bool right = (*tally)[3] == 16 && launches == 6;
    delete tally;
    return !right;
}
