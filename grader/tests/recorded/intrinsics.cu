// Prints what device functions return. intrinsics.txt is what a real GPU printed.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>

namespace cg = cooperative_groups;

constexpr unsigned full = 0xFFFFFFFF;
constexpr int most_rows = 128;

// clang-format off
#define EXPRESSIONS(X) \
    X(__shfl_sync(full, v, 5)) X(__shfl_sync(full, v, lane + 3, 8)) X(__shfl_sync(full, v, -1)) \
    X(__shfl_up_sync(full, v, 3)) X(__shfl_up_sync(full, v, 2, 4)) X(__shfl_down_sync(full, v, 16)) \
    X(__shfl_down_sync(full, v, 3, 16)) X(__shfl_xor_sync(full, v, 5)) X(__shfl_xor_sync(full, v, 8, 8)) \
    X(__shfl_down_sync(full, v * 1e9, 1)) X(lane < 8 ? __shfl_xor_sync(0xFF, v, 1) : 0) \
    X(__ballot_sync(full, v > 0)) X(__any_sync(full, v > 900)) X(__all_sync(full, v > -999)) X(__uni_sync(full, v > 0)) \
    X(__match_any_sync(full, lane % 5)) X(__reduce_add_sync(full, v)) X(__reduce_min_sync(full, v)) \
    X(__reduce_max_sync(full, u)) X(__reduce_xor_sync(full, u)) X(__syncthreads_count(v > 0)) \
    X(__syncthreads_or(v > 0)) X(__syncthreads_and(v > 0)) \
    X(tile.shfl(v, 2)) X(tile.shfl_up(v, 1)) X(tile.ballot(v > 0)) X(tile.meta_group_rank()) X(tile.meta_group_size()) \
    X(cg::reduce(tile, v, cg::plus<int>())) X(cg::reduce(tile, v, cg::greater<int>())) \
    X(cg::inclusive_scan(tile, v)) X(cg::exclusive_scan(tile, v)) \
    X(__popc(u)) X(__clz(lane)) X(__ffs(v)) X(__brev(u)) X(__mul24(v, u)) X(__umul24(u, u)) X(__mulhi(v, u)) \
    X(__umulhi(u, u)) X(__sad(v, 7, 1)) X(__hadd(v, lane)) X(__byte_perm(u, ~u, 0x3517)) \
    X(__funnelshift_l(u, ~u, lane)) X(__funnelshift_r(u, ~u, lane)) X(min(v, 3U)) X(max(v, lane)) \
    X(__float2int_rn(lane * 0.5F)) X(__float2int_rd(f)) X(__float2int_ru(f)) X(__float2uint_rz(f)) \
    X(__float2int_rz(f * 1e9F)) X(__float_as_int(__fadd_rd(f, 0.1F))) X(__float_as_int(__fmul_ru(f, 0.3F))) \
    X(__float_as_int(__fdiv_rz(1, f))) X(__float_as_int(__fmaf_rn(f, f, 0.1F))) X(__float_as_int(__int2float_rz(u))) \
    X(__float_as_int(__saturatef(f))) X(__double2hiint(f)) X(lroundf(rsqrtf(lane + 1) * 1000)) \
    X(lroundf(sinpif(f) * 1000)) X(lroundf(__expf(f / 99) * 100)) \
    X(after(atomicInc, lane, 20U)) X(after(atomicDec, lane, 20U)) X(after(atomicMax, u, 1U << 31)) \
    X(after(atomicSub, lane, 7U)) X(after(atomicXor, u, 255U))
// clang-format on

#define after(function, start, value) (cells[lane] = (start), function(&cells[lane], value), cells[lane])

__global__ void evaluate(long long* out) {
    __shared__ unsigned cells[32];
    const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    const int lane = threadIdx.x;
    const unsigned u = (lane + 1) * 2654435761U;
    const int v = static_cast<int>(u % 1999) - 999;
    const float f = __fdiv_rn(v, 7);
#define EVALUATE(...)                     \
    out[lane] = (long long)(__VA_ARGS__); \
    out += 32;
    EXPRESSIONS(EVALUATE)
}

int main() {
    static long long values[most_rows][32];
    long long* out = nullptr;
    cudaMalloc(&out, sizeof values);
    evaluate<<<1, 32>>>(out);
    const cudaError_t status = cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    cudaFree(out);
    int row = 0;
#define PRINT(...)                                                         \
    std::printf("%s:", #__VA_ARGS__);                                      \
    for (const long long value : values[row]) std::printf(" %lld", value); \
    std::printf("\n");                                                     \
    ++row;
    EXPRESSIONS(PRINT)
    return status;
}
