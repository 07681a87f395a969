// The tensor cores and the asynchronous copies, on small whole numbers, whose sums are exact in any order. It prints a
// digest of each result. mma's are of the registers, and so show which lane holds which element.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include <cstdint>
#include <cstdio>
#include <cuda/barrier>
#include <cuda/pipeline>

using namespace nvcuda;
namespace cg = cooperative_groups;

constexpr int most = 2048;

__device__ float results[most];
__device__ __align__(16) int source[most];

__device__ int small(int i, int salt) { return (i * 7 + i / 5 + salt) % 7 - 3; }

__global__ void clear() {
    for (int i = threadIdx.x; i < most; i += blockDim.x) {
        results[i] = 0;
        source[i] = i * 3 + 1;
    }
}

void show(const char* name) {
    static float values[most];
    const cudaError_t status = cudaMemcpyFromSymbol(values, results, sizeof values);
    uint64_t digest = 0;
    for (const float value : values) digest = digest * 1000003 + static_cast<int64_t>(value);
    std::printf("%s %s %016llx\n", name, cudaGetErrorName(status), static_cast<unsigned long long>(digest));
    clear<<<1, 256>>>();
}

template <int M, int N, int K, class Element, class Stored, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(wmma::layout_t layout) {
    constexpr int pitch = 48;
    __shared__ __align__(32) Stored a[32 * pitch], b[32 * pitch];
    __shared__ __align__(32) Sum c[32 * pitch];
    for (int i = threadIdx.x; i < 32 * pitch; i += 32) {
        a[i] = static_cast<Stored>(static_cast<float>(small(i, 1)));
        b[i] = static_cast<Stored>(static_cast<float>(small(i, 2)));
        c[i] = static_cast<Sum>(static_cast<float>(small(i, 3)));
    }
    __syncthreads();

    wmma::fragment<wmma::matrix_a, M, N, K, Element, LayoutA> left;
    wmma::fragment<wmma::matrix_b, M, N, K, Element, LayoutB> right;
    wmma::fragment<wmma::accumulator, M, N, K, Sum> sums;
    wmma::load_matrix_sync(left, a, pitch);
    wmma::load_matrix_sync(right, b, pitch);
    wmma::load_matrix_sync(sums, c, pitch, layout);
    wmma::mma_sync(sums, left, right, sums);
    for (int i = 0; i < sums.num_elements; ++i) sums.x[i] += sums.x[i];
    wmma::store_matrix_sync(c, sums, pitch, layout);
    __syncthreads();
    for (int i = threadIdx.x; i < 32 * pitch; i += 32) results[i] = static_cast<float>(c[i]);
}

template <int M, int N, int K, class Element, class Sum, class Stored = Element>
void try_wmma(const char* name) {
    multiply<M, N, K, Element, Stored, Sum, wmma::row_major, wmma::col_major><<<1, 32>>>(wmma::mem_row_major);
    show(name);
    multiply<M, N, K, Element, Stored, Sum, wmma::col_major, wmma::row_major><<<1, 32>>>(wmma::mem_col_major);
    show(name);
}

enum Packing { halves, bfloats, floats, bytes };

template <Packing packing>
__device__ uint32_t packed(int i) {
    const int at = threadIdx.x * 64 + i * 4;
    if (packing == floats) return __float_as_uint(small(at, 0));
    if (packing == bytes) return at * 0x9E3779B1U;
    if (packing == bfloats) return __float_as_uint(small(at, 0)) >> 16 | __float_as_uint(small(at, 5));
    return __half_as_ushort(__int2half_rn(small(at, 0))) | __half_as_ushort(__int2half_rn(small(at, 5))) << 16;
}

#define MMA(name, in, out, text)                                                                                 \
    __global__ void name() {                                                                                     \
        uint32_t d[4] = {};                                                                                      \
        asm volatile("mma.sync.aligned." text ";"                                                                \
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])                                            \
                     : "r"(packed<in>(0)), "r"(packed<in>(1)), "r"(packed<in>(2)), "r"(packed<in>(3)),           \
                       "r"(packed<in>(4)), "r"(packed<in>(5)), "r"(packed<out>(6)), "r"(packed<out>(7)),         \
                       "r"(packed<out>(8)), "r"(packed<out>(9)));                                                \
        for (int i = 0; i < 4; ++i)                                                                              \
            results[threadIdx.x * 4 + i] = out == floats ? __uint_as_float(d[i]) : (d[i] & 0x7FFF7FFF) % 100003; \
    }

#define WIDE "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%11,%12,%13}"
#define NARROW "{%0,%1,%2,%3}, {%4,%5}, {%8}, {%10,%11,%12,%13}"
MMA(f16_k16, halves, floats, "m16n8k16.row.col.f32.f16.f16.f32 " WIDE)
MMA(f16_k8, halves, floats, "m16n8k8.row.col.f32.f16.f16.f32 " NARROW)
MMA(f16_sums, halves, halves, "m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%4,%5,%6,%7}, {%8,%9}, {%10,%11}")
MMA(bf16_k16, bfloats, floats, "m16n8k16.row.col.f32.bf16.bf16.f32 " WIDE)
MMA(tf32_k8, floats, floats, "m16n8k8.row.col.f32.tf32.tf32.f32 " WIDE)
MMA(tf32_k4, floats, floats, "m16n8k4.row.col.f32.tf32.tf32.f32 " NARROW)
MMA(s8_k32, bytes, bytes, "m16n8k32.row.col.s32.s8.u8.s32 " WIDE)
MMA(s8_k16, bytes, bytes, "m16n8k16.row.col.satfinite.s32.s8.s8.s32 " NARROW)
MMA(s8_m8, bytes, bytes, "m8n8k16.row.col.s32.u8.s8.s32 {%0,%1}, {%4}, {%8}, {%10,%11}")
MMA(s4_k64, bytes, bytes, "m16n8k64.row.col.s32.s4.u4.s32 " WIDE)

#define LOAD_MATRIX(name, text)                                                                       \
    __global__ void name() {                                                                          \
        __shared__ __align__(16) uint16_t tile[32 * 24];                                              \
        for (int i = threadIdx.x; i < 32 * 24; i += 32) tile[i] = i;                                  \
        __syncthreads();                                                                              \
        uint32_t d[4] = {};                                                                           \
        const auto row = static_cast<uint32_t>(__cvta_generic_to_shared(tile + threadIdx.x * 24));    \
        asm volatile("ldmatrix.sync.aligned.m8n8." text ", [%4];"                                     \
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])                                 \
                     : "r"(row));                                                                     \
        for (int i = 0; i < 8; ++i) results[threadIdx.x * 8 + i] = d[i / 2] >> 16 * (i % 2) & 0xFFFF; \
    }
LOAD_MATRIX(one_tile, "x1.shared.b16 {%0}")
LOAD_MATRIX(two_transposed, "x2.trans.shared.b16 {%0,%1}")
LOAD_MATRIX(four_tiles, "x4.shared.b16 {%0,%1,%2,%3}")

__global__ void copy_with_zeros() {
    __shared__ __align__(16) int tile[2][256];
    const int t = threadIdx.x;
    __pipeline_memcpy_async(&tile[0][4 * t], &source[4 * t], 16, t % 5 * 4);
    __pipeline_commit();
    __pipeline_memcpy_async(&tile[1][t], &source[t], 4);
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    for (int i = t; i < 256; i += 64) results[i] = tile[0][255 - i];
    __pipeline_wait_prior(0);
    results[256 + t] = tile[1][t];
}

#pragma nv_diag_suppress static_var_with_dynamic_init

__global__ void copy_with_barrier() {
    __shared__ __align__(16) int tile[256];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    const cg::thread_block block = cg::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, block.size());
    block.sync();
    for (int round = 0; round < 4; ++round) {
        cuda::memcpy_async(block, tile, source + 256 * round, sizeof tile, barrier);
        barrier.arrive_and_wait();
        results[64 * round + threadIdx.x] = tile[255 - threadIdx.x];
        barrier.wait(barrier.arrive());
    }
}

__global__ void copy_in_stages() {
    __shared__ __align__(16) int tiles[2][64];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    const cg::thread_block block = cg::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int fetched = 0, done = 0; done < 6; ++done) {
        for (; fetched < 6 && fetched < done + 2; ++fetched) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, tiles[fetched % 2], source + 64 * fetched, sizeof tiles[0], pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        results[64 * done + threadIdx.x] = tiles[done % 2][63 - threadIdx.x];
        pipeline.consumer_release();
    }
}

__global__ void copy_as_group() {
    __shared__ int tile[100];
    const cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, tile, source + 3, sizeof tile);
    cg::wait(block);
    results[threadIdx.x] = tile[99 - threadIdx.x];
}

#define TRY(kernel, threads)  \
    kernel<<<1, threads>>>(); \
    show(#kernel)

int main() {
    TRY(clear, 256);
    try_wmma<16, 16, 16, half, float>("wmma half");
    try_wmma<32, 8, 16, half, half>("wmma tall");
    try_wmma<8, 32, 16, half, float>("wmma wide");
    try_wmma<16, 16, 16, __nv_bfloat16, float>("wmma bfloat");
    try_wmma<16, 16, 8, wmma::precision::tf32, float, float>("wmma tf32");
    try_wmma<16, 16, 16, signed char, int>("wmma int8");
    try_wmma<8, 8, 4, double, double>("wmma double");
    TRY(f16_k16, 32);
    TRY(f16_k8, 32);
    TRY(f16_sums, 32);
    TRY(bf16_k16, 32);
    TRY(tf32_k8, 32);
    TRY(tf32_k4, 32);
    TRY(s8_k32, 32);
    TRY(s8_k16, 32);
    TRY(s8_m8, 32);
    TRY(s4_k64, 32);
    TRY(one_tile, 32);
    TRY(two_transposed, 32);
    TRY(four_tiles, 32);
    TRY(copy_with_zeros, 64);
    TRY(copy_with_barrier, 64);
    TRY(copy_in_stages, 64);
    TRY(copy_as_group, 64);
    return cudaDeviceSynchronize();
}
