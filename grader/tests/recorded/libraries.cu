// Thrust, CUB, libcu++, cooperative groups and cuRAND's device API, from the toolkit's own headers.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <curand_kernel.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <cstdio>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_histogram.cuh>
#include <cuda/atomic>

namespace cg = cooperative_groups;

constexpr int n = 20011;

void show(const char* name, const thrust::device_vector<int>& on_device) {
    const thrust::host_vector<int> values = on_device;
    unsigned long long digest = 0;
    for (const int value : values) digest = digest * 1000003 + value;
    std::printf("%s %zu %016llx\n", name, values.size(), digest);
}

__global__ void draw(int* out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    curandStatePhilox4_32_10_t state;
    curand_init(7, i, 0, &state);
    if (i < n) out[i] = static_cast<int>(curand(&state) % 1000) + static_cast<int>(4 * curand_uniform(&state));
}

__global__ void draw_by_default(int* out) {
    curandState state;
    curand_init(7, threadIdx.x, 0, &state);
    out[threadIdx.x] = static_cast<int>(curand(&state) % 1000) + static_cast<int>(10 * curand_normal(&state));
}

__global__ void scan_in_block(int* values) {
    using Scan = cub::BlockScan<int, 128>;
    __shared__ Scan::TempStorage storage;
    Scan(storage).ExclusiveSum(values[threadIdx.x], values[threadIdx.x]);
}

__global__ void use_groups(int* values) {
    const cg::thread_block block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<16>(block);
    int value = cg::inclusive_scan(tile, values[threadIdx.x]);
    value += cg::reduce(cg::tiled_partition<64>(block), value % 7, cg::plus<int>());
    const cg::coalesced_group alike = cg::labeled_partition(cg::tiled_partition<32>(block), value % 3);
    values[threadIdx.x] = value + cg::reduce(alike, value, cg::greater<int>()) + static_cast<int>(alike.thread_rank());
}

__global__ void rotate_by_grid(int* values) {
    const cg::grid_group grid = cg::this_grid();
    for (int step = 0; step < 3; ++step) {
        const int next = values[(grid.thread_rank() + 100) % grid.size()];
        grid.sync();
        values[grid.thread_rank()] = next + step;
        grid.sync();
    }
}

/// Each block hands a plain value on to the next.
__global__ void relay(int* values, int* turn) {
    cuda::atomic_ref<int, cuda::thread_scope_device> whose(*turn);
    while (whose.load(cuda::memory_order_acquire) != static_cast<int>(blockIdx.x)) continue;
    values[blockIdx.x + 1] += values[blockIdx.x];
    whose.store(static_cast<int>(blockIdx.x) + 1, cuda::memory_order_release);
}

struct IsOdd {
    __host__ __device__ bool operator()(int value) const { return value % 2 != 0; }
};

struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

int main() {
    thrust::device_vector<int> values(n), other(n);
    int* data = thrust::raw_pointer_cast(values.data());
    draw<<<(n + 255) / 256, 256>>>(data);
    show("philox", values);
    draw_by_default<<<1, 32>>>(data);
    show("xorwow", values);

    std::printf("reduce %d\n", thrust::reduce(values.begin(), values.end()));
    thrust::inclusive_scan(values.begin(), values.end(), other.begin());
    show("scan", other);
    other.resize(thrust::copy_if(values.begin(), values.end(), other.begin(), IsOdd()) - other.begin());
    show("copy_if", other);
    thrust::stable_sort(other.begin(), other.end(), ByLastDigit());
    show("merge sort", other);
    thrust::sort(values.begin(), values.end());
    show("radix sort", values);

    thrust::device_vector<int> bins(10);
    size_t bytes = 0;
    cub::DeviceHistogram::HistogramEven(nullptr, bytes, data, thrust::raw_pointer_cast(bins.data()), 11, 0, 1000, n);
    thrust::device_vector<char> scratch(bytes);
    cub::DeviceHistogram::HistogramEven(thrust::raw_pointer_cast(scratch.data()), bytes, data,
                                        thrust::raw_pointer_cast(bins.data()), 11, 0, 1000, n);
    show("histogram", bins);

    data += n / 2;
    scan_in_block<<<1, 128>>>(data);
    use_groups<<<1, 128>>>(data);
    show("groups", values);
    void* arguments[] = {&data};
    cudaLaunchCooperativeKernel(reinterpret_cast<void*>(rotate_by_grid), 6, 64, arguments);
    show("grid", values);
    thrust::device_vector<int> turn(1);
    relay<<<8, 1>>>(data, thrust::raw_pointer_cast(turn.data()));
    show("relay", values);
    return cudaDeviceSynchronize();
}
