// Textures, surfaces, graphs, pools, copies in three dimensions, device calls and cuBLAS.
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

__global__ void look_around(cudaTextureObject_t texture, int layer, float* out) {
    const int t = threadIdx.x;
    const float x = t % 5 - 2.0F, y = t % 4 * 0.75F - 1.25F, z = t % 7 * 0.5F - 1.5F;
    out[t] = layer < 0 ? texCubemap<float>(texture, x, y, z) : texCubemapLayered<float>(texture, x, y, z, layer);
}

void try_cubemaps() {
    float texels[12 * 4 * 4];
    for (int i = 0; i < 12 * 4 * 4; ++i) texels[i] = i;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMemcpy3DParms copy{.srcPtr = make_cudaPitchedPtr(texels, 16, 4, 4), .kind = cudaMemcpyHostToDevice};
    SHOW(cudaMalloc3DArray(&copy.dstArray, &format, make_cudaExtent(4, 4, 5), cudaArrayCubemap));
    cudaGetLastError();

    for (const bool is_layered : {false, true}) {
        copy.extent = make_cudaExtent(4, 4, is_layered ? 12 : 6);
        cudaMalloc3DArray(&copy.dstArray, &format, copy.extent, cudaArrayCubemap | (is_layered ? cudaArrayLayered : 0));
        cudaMemcpy3D(&copy);
        cudaResourceDesc resource{};
        resource.res.array.array = copy.dstArray;
        for (int mode = 0; mode < 8; ++mode) {
            cudaTextureDesc sampling{};
            sampling.addressMode[0] = sampling.addressMode[1] = static_cast<cudaTextureAddressMode>(mode % 2);
            sampling.filterMode = static_cast<cudaTextureFilterMode>(mode / 2 % 2);
            sampling.normalizedCoords = mode / 4;
            cudaTextureObject_t texture = 0;
            cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
            look_around<<<1, count>>>(texture, is_layered ? mode % 3 : -1, numbers);
            show("texCubemap");
        }
        cudaFreeArray(copy.dstArray);
    }
}

enum class Layout { flat, volume, layers };

/// Threads take a surface of 4 x 3 x 2 in order, from this far before its first column. Each writes, or each reads.
template <class T>
__global__ void paint(cudaSurfaceObject_t surface, Layout layout, int shift, cudaSurfaceBoundaryMode mode, float* out) {
    const int t = threadIdx.x;
    const int x = (t % 4 - shift) * static_cast<int>(sizeof(T)), y = t / 4 % 3, z = t / 12;
    T value{};
    value.x = 3 * t + shift;
    value.y = 100 - t;
    if (out == nullptr) {
        if (layout == Layout::flat && z == 0) surf2Dwrite(value, surface, x, y, mode);
        if (layout == Layout::volume) surf3Dwrite(value, surface, x, y, z, mode);
        if (layout == Layout::layers) surf2DLayeredwrite(value, surface, x, y, z, mode);
        return;
    }
    if (layout == Layout::flat) surf2Dread(&value, surface, x, y + z, mode);
    if (layout == Layout::volume) surf3Dread(&value, surface, x, y, z + shift, mode);
    if (layout == Layout::layers) surf2DLayeredread(&value, surface, x, y - shift, z, mode);
    out[t] = value.x + value.y / 8.0F;
}

template <class T>
void try_surface(Layout layout) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource{};
    cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(4, 3, layout == Layout::flat ? 0 : 2),
                      cudaArraySurfaceLoadStore | (layout == Layout::layers ? cudaArrayLayered : 0));
    cudaSurfaceObject_t surface = 0;
    SHOW(cudaCreateSurfaceObject(&surface, &resource));
    paint<T><<<1, count>>>(surface, layout, 0, cudaBoundaryModeTrap, nullptr);
    paint<T><<<1, count>>>(surface, layout, 2, cudaBoundaryModeZero, nullptr);
    for (const cudaSurfaceBoundaryMode mode : {cudaBoundaryModeZero, cudaBoundaryModeClamp}) {
        for (const int shift : {-1, 0, 1}) {
            // An H200 gives 0 for 16 bytes past the end of a row, where the manual says that it clamps.
            if (sizeof(T) == 16 && shift < 0 && mode == cudaBoundaryModeClamp) continue;
            paint<T><<<1, count>>>(surface, layout, shift, mode, numbers);
            show("surface");
        }
    }
    SHOW(cudaDestroySurfaceObject(surface));
    cudaFreeArray(resource.res.array.array);
}

void try_graph_memory() {
    cudaMemAllocNodeParams request{.bytesize = count * sizeof(float)};
    request.poolProps.allocType = cudaMemAllocationTypePinned;
    request.poolProps.location.type = cudaMemLocationTypeDevice;
    for (const int flags : {0, static_cast<int>(cudaGraphInstantiateFlagAutoFreeOnLaunch)}) {
        cudaGraph_t makes, frees;
        cudaGraphNode_t made, filled, freed;
        cudaGraphExec_t making, freeing;
        cudaGraphCreate(&makes, 0);
        SHOW(cudaGraphAddMemAllocNode(&made, makes, nullptr, 0, &request));
        void* arguments[] = {&request.dptr};
        const cudaKernelNodeParams launch{reinterpret_cast<void*>(count_up), 1, count, 0, arguments, nullptr};
        cudaGraphAddKernelNode(&filled, makes, &made, 1, &launch);
        cudaGraphInstantiate(&making, makes, flags);
        cudaGraphCreate(&frees, 0);
        SHOW(cudaGraphAddMemFreeNode(&freed, frees, nullptr, 0, request.dptr));
        cudaGraphInstantiate(&freeing, frees);

        SHOW(cudaGraphLaunch(making, nullptr));
        SHOW(cudaGraphLaunch(making, nullptr));
        cudaGetLastError();
        SHOW(cudaFree(request.dptr));
        SHOW(cudaGraphLaunch(making, nullptr));
        cudaMemcpy(numbers, request.dptr, request.bytesize, cudaMemcpyDeviceToDevice);
        SHOW(cudaGraphLaunch(freeing, nullptr));
        show("from a graph's memory");
    }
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
    try_cubemaps();
    try_surface<float2>(Layout::flat);
    try_surface<uchar4>(Layout::volume);
    try_surface<short2>(Layout::layers);
    try_surface<int4>(Layout::flat);
    try_graphs();
    try_graph_memory();
    try_pools_and_volumes();
    call<<<1, count>>>(numbers);
    show("calls");
    try_blas();
    return cudaFree(numbers);
}
