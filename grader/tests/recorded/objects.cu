// Textures, graphs, pools, copies in three dimensions, device calls and cuBLAS.
#include <cublas_v2.h>

#include <cstdio>
#include <vector>

#define SHOW(call) std::printf("%s: %s\n", #call, cudaGetErrorName(call))

constexpr int count = 24;

float* numbers;

void show(const char* name, int many = count) {
    float values[count];
    cudaMemcpy(values, numbers, many * sizeof(float), cudaMemcpyDeviceToHost);
    std::printf("%s", name);
    for (int i = 0; i < many; ++i) std::printf(" %.3f", values[i]);
    std::printf("\n");
}

__global__ void count_up(float* values) { values[threadIdx.x] = threadIdx.x * threadIdx.x % 11; }
__global__ void add(float* values, float amount) { values[threadIdx.x] += amount; }

__global__ void look(cudaTextureObject_t texture, float scale, float* out) {
    out[threadIdx.x] = tex2D<float>(texture, (threadIdx.x * 0.375F - 2) * scale, (threadIdx.x * 0.25F - 1) * scale);
}
__global__ void look_in_volume(cudaTextureObject_t texture, float* out) {
    out[threadIdx.x] = tex3D<float>(texture, threadIdx.x * 0.25F, threadIdx.x % 3 + 0.5F, threadIdx.x % 4 * 0.5F);
}
__global__ void fetch(cudaTextureObject_t texture, float* out) {
    out[threadIdx.x] = tex1Dfetch<float>(texture, threadIdx.x * 5 - 4);
}

void try_textures() {
    float texels[2][3][4];
    for (int i = 0; i < 24; ++i) texels[i / 12][i / 4 % 3][i % 4] = i * i % 13;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource{};
    cudaTextureObject_t texture = 0;
    cudaMallocArray(&resource.res.array.array, &format, 4, 3);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 16, 16, 3, cudaMemcpyHostToDevice);
    for (int mode = 0; mode < 16; ++mode) {
        cudaTextureDesc sampling{};
        sampling.addressMode[0] = sampling.addressMode[1] = static_cast<cudaTextureAddressMode>(mode % 4);
        sampling.filterMode = static_cast<cudaTextureFilterMode>(mode / 4 % 2);
        sampling.normalizedCoords = mode / 8;
        cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
        look<<<1, count>>>(texture, mode < 8 ? 1 : 0.25F, numbers);
        show("tex2D");
        cudaDestroyTextureObject(texture);
    }
    cudaFreeArray(resource.res.array.array);

    cudaMemcpy3DParms copy{};
    copy.extent = make_cudaExtent(4, 3, 2);
    cudaMalloc3DArray(&copy.dstArray, &format, copy.extent);
    copy.srcPtr = make_cudaPitchedPtr(texels, 16, 4, 3);
    copy.kind = cudaMemcpyHostToDevice;
    SHOW(cudaMemcpy3D(&copy));
    resource.res.array.array = copy.dstArray;
    cudaTextureDesc sampling{};
    sampling.filterMode = cudaFilterModeLinear;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    look_in_volume<<<1, count>>>(texture, numbers);
    show("tex3D");
    cudaFreeArray(copy.dstArray);

    resource.resType = cudaResourceTypeLinear;
    cudaMalloc(&resource.res.linear.devPtr, sizeof texels);
    cudaMemcpy(resource.res.linear.devPtr, texels, sizeof texels, cudaMemcpyHostToDevice);
    resource.res.linear.desc = cudaCreateChannelDesc<unsigned char>();
    resource.res.linear.sizeInBytes = sizeof texels;
    sampling = {};
    sampling.readMode = cudaReadModeNormalizedFloat;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    fetch<<<1, count>>>(texture, numbers);
    show("tex1Dfetch");
    cudaFree(resource.res.linear.devPtr);
}

void try_graphs() {
    cudaStream_t first, second;
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&event);

    count_up<<<1, count>>>(numbers);
    SHOW(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    add<<<1, count, 0, first>>>(numbers, 1);
    cudaEventRecord(event, first);
    cudaStreamWaitEvent(second, event);
    add<<<1, 8, 0, first>>>(numbers, 10);
    cudaMemcpyAsync(numbers + 16, numbers + 8, 32, cudaMemcpyDeviceToDevice, second);
    cudaEventRecord(event, second);
    cudaStreamWaitEvent(first, event);
    SHOW(cudaStreamEndCapture(first, &graph));
    show("captured");

    size_t nodes = 0;
    cudaGraphGetNodes(graph, nullptr, &nodes);
    std::printf("%zu nodes\n", nodes);
    cudaGraphInstantiate(&executable, graph);
    for (int i = 0; i < 3; ++i) cudaGraphLaunch(executable, first);
    show("launched");

    cudaGraphNode_t fill, kernel;
    cudaGraphCreate(&graph, 0);
    const cudaMemsetParams ones{numbers, 0, 0x3F800000, 4, 10, 1};
    cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &ones);
    float amount = 2;
    void* arguments[] = {&numbers, &amount};
    const cudaKernelNodeParams launch{reinterpret_cast<void*>(add), 1, count, 0, arguments, nullptr};
    cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch);
    cudaGraphExecUpdateResultInfo outcome;
    SHOW(cudaGraphExecUpdate(executable, graph, &outcome));
    cudaGraphInstantiate(&executable, graph);
    cudaGraphLaunch(executable, second);
    amount = 5;
    SHOW(cudaGraphExecKernelNodeSetParams(executable, kernel, &launch));
    cudaGraphLaunch(executable, first);
    show("by hand");

    SHOW(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
    cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
    SHOW(cudaStreamSynchronize(first));
    SHOW(cudaStreamEndCapture(first, &graph));
    cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
    SHOW(cudaMemcpy(&amount, numbers, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaStreamEndCapture(first, &graph));
    cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
    cudaEventRecord(event, first);
    cudaStreamWaitEvent(second, event);
    add<<<1, 1, 0, second>>>(numbers, 1);
    SHOW(cudaStreamEndCapture(first, &graph));
    SHOW(cudaStreamEndCapture(first, &graph));
    cudaGetLastError();
}

void try_pools_and_volumes() {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    cudaMemPool_t pool;
    void* block;
    unsigned long long used = 0;
    SHOW(cudaMemPoolCreate(&pool, &properties));
    SHOW(cudaMallocFromPoolAsync(&block, 4096, pool, nullptr));
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used);
    std::printf("%llu bytes in use\n", used);
    cudaFreeAsync(block, nullptr);
    SHOW(cudaMemPoolDestroy(pool));

    cudaMemcpy3DParms copy{};
    cudaMalloc3D(&copy.dstPtr, make_cudaExtent(16, 3, 2));
    cudaMemset3D(copy.dstPtr, 0, make_cudaExtent(16, 3, 2));
    copy.srcPtr = make_cudaPitchedPtr(numbers, 16, 4, 3);
    copy.dstPos = make_cudaPos(4, 1, 0);
    copy.extent = make_cudaExtent(8, 2, 2);
    copy.kind = cudaMemcpyDeviceToDevice;
    cudaMemcpy3D(&copy);
    std::swap(copy.srcPtr, copy.dstPtr);
    copy.dstPos = make_cudaPos(0, 0, 0);
    copy.extent = make_cudaExtent(16, 3, 2);
    cudaMemcpy3D(&copy);
    show("volume");
    cudaFree(copy.srcPtr.ptr);
}

struct Shape {
    virtual __device__ float area(float side) const = 0;
    virtual __device__ ~Shape() {}
};
struct Square : Shape {
    __device__ float area(float side) const override { return side * side; }
};
struct Triangle : Shape {
    __device__ float area(float side) const override { return side * side / 2; }
};

struct Pair {
    float parts[4];
};
__device__ __noinline__ Pair turned(Pair pair, int by) { return {{pair.parts[by % 4], pair.parts[(by + 1) % 4]}}; }
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ float twice(float x) { return 2 * x; }
__device__ float (*chosen)(float) = twice;

__global__ void call(float* out) {
    const int t = threadIdx.x;
    const Shape* shape = t % 3 == 0 ? static_cast<Shape*>(new Square) : new Triangle;
    out[t] =
        chosen(shape->area(t)) + fibonacci(t % 9) + turned({{1, 2, 3, 4}}, t).parts[1] + floorf(100 * sinf(t * 1e6F));
    delete shape;
    if (t == 5) printf("%5.2f|%-4d|%s|%c|%llx|100%%\n", out[t], t, "text", 'c', 1ULL << 40);
}

void try_blas() {
    cublasHandle_t handle;
    cublasCreate(&handle);
    const float two = 2, half = 0.5F;
    float *a, *b, result = 0;
    int index = 0;
    cudaMalloc(&a, 256 * sizeof(float));
    b = a + 100;
    count_up<<<1, 256>>>(a);
    count_up<<<1, count>>>(numbers);

    cublasSaxpy(handle, 8, &two, a, 3, numbers, -2);
    cublasSscal(handle, 5, &half, numbers, 1);
    cublasSswap(handle, 3, a, 1, numbers + 20, 1);
    cublasSrot(handle, 4, a, 1, numbers + 9, 1, &half, &two);
    show("level 1");
    cublasSdot(handle, 20, a, 1, b, 2, &result);
    cublasIsamax(handle, 20, numbers, 1, &index);
    std::printf("dot %.3f, largest at %d\n", result, index);
    cublasSnrm2(handle, 20, a, 1, &result);
    std::printf("norm %.3f\n", result);

    cublasSgemv(handle, CUBLAS_OP_T, 5, 3, &two, a, 7, b, 1, &half, numbers, 1);
    cublasSger(handle, 3, 2, &half, a, 1, b, 2, numbers + 4, 4);
    cublasSsymv(handle, CUBLAS_FILL_MODE_LOWER, 4, &two, a, 5, b, 1, &half, numbers + 12, 1);
    cublasStrmv(handle, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_T, CUBLAS_DIAG_NON_UNIT, 4, b, 5, numbers + 16, 1);
    cublasStrsv(handle, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 4, b, 5, numbers + 20, 1);
    show("level 2");
    cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 4, 6, &two, a, 7, &half, b, 5, numbers, 4);
    show("geam");
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 4, 5, 3, &two, a, 6, b, 7, &half, numbers, 4);
    show("gemm");
    cublasGemmStridedBatchedEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 3, 4, &two, a, CUDA_R_32F, 5, 10, b, CUDA_R_32F, 4,
                               20, &half, numbers, CUDA_R_32F, 2, 6, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    show("batched");
    cublasDestroy(handle);
    cudaFree(a);
}

int main() {
    cudaMalloc(&numbers, count * sizeof(float));
    try_textures();
    try_graphs();
    try_pools_and_volumes();
    call<<<1, count>>>(numbers);
    show("calls");
    try_blas();
    return cudaFree(numbers);
}
