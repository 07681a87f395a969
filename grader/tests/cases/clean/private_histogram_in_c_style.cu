#include <stdio.h>
#include <stdlib.h>
#define BINS 16
#define CHECK(x) \
    { gpu_assert((x), __FILE__, __LINE__); }
typedef unsigned char byte;
typedef struct {
    int count;
    byte* data;
} Image;
inline void gpu_assert(cudaError_t code, const char* file, int line, bool stop = true) {
    if (code != cudaSuccess && stop) {
        fprintf(stderr, "%s %d\n", file, line);
        exit(code);
    }
}
__global__ void histogram(const Image image, unsigned int* bins) {
    __shared__ unsigned int own[BINS];
    int i, stride;
    if (threadIdx.x < BINS) own[threadIdx.x] = 0;
    __syncthreads();
    i = threadIdx.x + blockIdx.x * blockDim.x;
    stride = blockDim.x * gridDim.x;
    while (i < image.count) {
        const byte value = image.data[i];
        atomicAdd(&own[value / BINS], 1);
        i += stride;
    }
    __syncthreads();
    if (threadIdx.x < BINS) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}
int main(void) {
    Image image;
    unsigned int *bins, host[BINS];
    int i;
    char name[32];
    float ms;
    cudaEvent_t start, stop;
    clock_t began = clock();
    byte* data = (byte*)malloc(10);
    data = (byte*)realloc(data, image.count = 4099);
    for (i = 0; i < image.count; i++) data[i] = i;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaMalloc((void**)&image.data, image.count));
    CHECK(cudaMalloc((void**)&bins, sizeof host));
    CHECK(cudaMemcpy(image.data, data, image.count, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(bins, 0, sizeof host));
    cudaEventRecord(start, 0);
    histogram<<<3, 96>>>(image, bins);
    cudaEventRecord(stop, 0);
    CHECK(cudaMemcpy(host, bins, sizeof host, cudaMemcpyDeviceToHost));
    CHECK(cudaEventElapsedTime(&ms, start, stop));
    sprintf(name, "%u", host[0]);
    cudaFree(bins);
    cudaFree(image.data);
    free(data);
    return strcmp(name, "259") != 0 || name[2] != '9' || clock() < began;
}
