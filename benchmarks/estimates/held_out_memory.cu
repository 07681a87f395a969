// Kernels that mostly move data. They played no part in making the model.

#include <cuda_fp16.h>

#include "cases.cuh"

constexpr int side = 4096;

struct Record {
    float values[6];
};

__global__ void reverse(int n, const float* in, float* out) {
    out[n - 1 - thread_index()] = in[thread_index()];
}

__global__ void copy_bytes(const char* in, char* out) {
    out[thread_index()] = in[thread_index()];
}

__global__ void copy_off_by_three(const float* in, float* out) {
    out[thread_index() + 3] = in[thread_index() + 1];
}

__global__ void blend_pairs(const float2* a, const float2* b, float2* out) {
    const int i = thread_index();
    out[i] = {0.3F * a[i].x + 0.7F * b[i].x, 0.3F * a[i].y + 0.7F * b[i].y};
}

__global__ void to_half(const float* in, __half* out) {
    out[thread_index()] = __float2half(in[thread_index()]);
}

__global__ void to_grey(const unsigned char* colours, unsigned char* grey) {
    const int i = thread_index();
    grey[i] = 0.21F * colours[3 * i] + 0.72F * colours[3 * i + 1] + 0.07F * colours[3 * i + 2];
}

__global__ void scale_records(const Record* in, Record* out) {
    for (int k = 0; k < 6; ++k) out[thread_index()].values[k] = 2 * in[thread_index()].values[k];
}

__global__ void one_thread_a_block(const float* a, const float* b, float* out) {
    out[blockIdx.x] = a[blockIdx.x] * b[blockIdx.x];
}

__global__ void add_with_axes_swapped(const float* a, const float* b, float* out) {
    const int i = column() * side + row();
    out[i] = a[i] + b[i];
}

__global__ void add_by_rows(int width, const float* a, const float* b, float* out) {
    for (int x = 0; x < width; ++x)
        out[thread_index() * width + x] = a[thread_index() * width + x] + b[x];
}

__global__ void rotate_through_tile(const float* in, float* out) {
    __shared__ float tile[32][32];
    tile[threadIdx.y][threadIdx.x] = in[row() * side + column()];
    __syncthreads();
    out[(blockIdx.x * 32 + threadIdx.y) * side + side - 1 - blockIdx.y * 32 - threadIdx.x] =
        tile[threadIdx.x][threadIdx.y];
}

__global__ void reverse_bits(const float* in, float* out) {
    out[thread_index()] = in[__brev(thread_index()) >> 8];
}

__global__ void halve_image(const float* in, float* out) {
    const float* const corner = in + 2 * row() * side + 2 * column();
    out[row() * side / 2 + column()] =
        fmaxf(fmaxf(corner[0], corner[1]), fmaxf(corner[side], corner[side + 1]));
}

__global__ void sobel(const float* in, float* out) {
    if (row() == 0 || column() == 0 || row() == side - 1 || column() == side - 1) return;
    const float* const p = in + row() * side + column();
    const float across =
        p[1 - side] + 2 * p[1] + p[1 + side] - p[-1 - side] - 2 * p[-1] - p[side - 1];
    const float down =
        p[side - 1] + 2 * p[side] + p[side + 1] - p[-side - 1] - 2 * p[-side] - p[1 - side];
    out[row() * side + column()] = sqrtf(across * across + down * down);
}

__global__ void laplace_3d(int n, const float* in, float* out) {
    const int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (min(min(column(), row()), z) == 0 || max(max(column(), row()), z) == n - 1) return;
    const int i = (z * n + row()) * n + column();
    out[i] =
        in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n] - 6 * in[i];
}

__global__ void convolve(int taps, const float* in, const float* weights, float* out) {
    float sum = 0;
    for (int k = 0; k < taps; ++k) sum += weights[k] * in[thread_index() + k];
    out[thread_index()] = sum;
}

__global__ void matrix_vector_by_threads(int n, const float* matrix, const float* x, float* y) {
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += matrix[thread_index() * n + k] * x[k];
    y[thread_index()] = sum;
}

__global__ void matrix_vector_by_warps(int n, const float* matrix, const float* x, float* y) {
    const int own = thread_index() / 32;
    float sum = 0;
    for (int k = threadIdx.x % 32; k < n; k += 32) sum += matrix[own * n + k] * x[k];
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_xor_sync(all_lanes, sum, offset);
    if (threadIdx.x % 32 == 0) y[own] = sum;
}

__global__ void sparse_product(int per_row, int mask, const int* columns, const float* values,
                               const float* x, float* y) {
    float sum = 0;
    for (int k = thread_index() * per_row; k < (thread_index() + 1) * per_row; ++k)
        sum += values[k] * x[columns[k] & mask];
    y[thread_index()] = sum;
}

__global__ void look_up_rows(const int* keys, const float* table, float* out) {
    out[thread_index()] = table[keys[thread_index() / 64] / 64 * 64 + threadIdx.x % 64];
}

__global__ void softmax_by_threads(int n, const float* in, float* out) {
    const int first = thread_index() * n;
    float most = in[first];
    for (int k = 1; k < n; ++k) most = fmaxf(most, in[first + k]);
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += expf(in[first + k] - most);
    for (int k = 0; k < n; ++k) out[first + k] = expf(in[first + k] - most) / sum;
}

__global__ void normalise_by_blocks(int n, const float* in, float* out) {
    __shared__ float sums[threads];
    float sum = 0;
    for (int k = threadIdx.x; k < n; k += threads)
        sum += in[blockIdx.x * n + k] * in[blockIdx.x * n + k];
    sums[threadIdx.x] = sum;
    for (int half = threads / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    __syncthreads();
    for (int k = threadIdx.x; k < n; k += threads)
        out[blockIdx.x * n + k] = in[blockIdx.x * n + k] * rsqrtf(sums[0]);
}

__global__ void running_sums_down(int rows, const float* in, float* out) {
    float sum = 0;
    for (int y = 0; y < rows; ++y)
        out[y * 8 * side + column()] = sum += in[y * 8 * side + column()];
}

__global__ void scan_serially(int n, const float* in, float* out) {
    out[0] = in[0];
    for (int i = 1; i < n; ++i) out[i] = out[i - 1] + in[i];
}

__global__ void search(int n, const float* sorted, const float* wanted, int* out) {
    int low = 0;
    for (int step = n / 2; step > 0; step /= 2)
        low += sorted[low + step] < wanted[thread_index()] ? step : 0;
    out[thread_index()] = low;
}

__global__ void compare_and_swap(int distance, const float* in, float* out) {
    const int i = thread_index();
    out[i] = (i & distance) == 0 ? fminf(in[i], in[i ^ distance]) : fmaxf(in[i], in[i ^ distance]);
}

__device__ int kept;

__global__ void keep_small(const float* in, float* out) {
    if (in[thread_index()] < 0.25F) out[atomicAdd(&kept, 1) & (count - 1)] = in[thread_index()];
}

__global__ void largest_key(const int* keys, int* out) {
    atomicMax(out, keys[thread_index()]);
}

__global__ void dot_by_atomics(const float* a, const float* b, float* out) {
    atomicAdd(out, a[thread_index()] * b[thread_index()]);
}

__global__ void column_sums_by_atomics(const float* in, float* out) {
    atomicAdd(&out[column()], in[row() * side + column()]);
}

__global__ void deposit(int mask, const int* keys, const float* in, float* out) {
    atomicAdd(&out[keys[thread_index()] & mask], in[thread_index()]);
}

int main(int argc, char** argv) {
    Cases cases(argc, argv);
    const float* const a = cases.a;
    const float* const b = cases.b;
    const int* const keys = cases.keys;
    float* const out = cases.out;
    int* const whole = reinterpret_cast<int*>(out);
    constexpr int blocks = count / threads;
    const dim3 square(16, 16);
    const dim3 squares(side / 16, side / 16);

    CASE("reversal", reverse<<<blocks, threads>>>(count, a, out));
    CASE("copy of bytes", copy_bytes<<<2 * blocks, threads>>>((const char*)a, (char*)out));
    CASE("misaligned copy", copy_off_by_three<<<blocks - 1, threads>>>(a, out));
    CASE("blend of pairs",
         blend_pairs<<<blocks / 2, threads>>>((const float2*)a, (const float2*)b, (float2*)out));
    CASE("conversion to half", to_half<<<count / 512, 512>>>(a, (__half*)out));
    CASE("colour to grey",
         to_grey<<<blocks, threads>>>((const unsigned char*)keys, (unsigned char*)out));
    CASE("array of structs",
         scale_records<<<blocks / 6, threads>>>((const Record*)a, (Record*)out));
    CASE("one thread a block", one_thread_a_block<<<count / 16, 1>>>(a, b, out));
    CASE("sum of matrices, axes swapped", add_with_axes_swapped<<<squares, square>>>(a, b, out));
    CASE("sum of matrices, a thread a row", add_by_rows<<<8192 / 128, 128>>>(2000, a, b, out));
    CASE("rotation through a tile",
         rotate_through_tile<<<dim3(side / 32, side / 32), dim3(32, 32)>>>(a, out));
    CASE("bit reversal", reverse_bits<<<(1 << 24) / threads, threads>>>(a, out));
    CASE("pooling", halve_image<<<dim3(side / 32, side / 16), square>>>(a, out));
    CASE("Sobel filter", sobel<<<squares, square>>>(a, out));
    CASE("3D stencil", laplace_3d<<<dim3(10, 80, 80), dim3(32, 4, 4)>>>(320, a, out));
    CASE("convolution", convolve<<<blocks / 2, threads>>>(31, a, b, out));
    CASE("matrix times vector, by threads",
         matrix_vector_by_threads<<<6000 / 120, 120>>>(5000, a, b, out));
    CASE("matrix times vector, by warps",
         matrix_vector_by_warps<<<8192 / 8, threads>>>(side, a, b, out));
    CASE("sparse product",
         sparse_product<<<blocks / 20, threads>>>(20, (1 << 21) - 1, keys, a, b, out));
    CASE("embedding", look_up_rows<<<blocks, threads>>>(keys, a, out));
    CASE("softmax, a thread a row", softmax_by_threads<<<32768 / threads, threads>>>(1000, a, out));
    CASE("normalising, a block a row",
         normalise_by_blocks<<<count / side, threads>>>(side, a, out));
    CASE("running sums down columns", running_sums_down<<<8 * side / 64, 64>>>(1024, a, out));
    CASE("serial scan", scan_serially<<<1, 1>>>(200000, a, out));
    CASE("binary search", search<<<blocks / 8, threads>>>(1 << 22, a, a + count / 2, whole));
    CASE("a step of bitonic sort", compare_and_swap<<<blocks, threads>>>(1 << 14, a, out));
    CASE("filter by an atomic counter", keep_small<<<blocks / 2, threads>>>(a, out));
    CASE("maximum by atomics", largest_key<<<blocks / 4, threads>>>(keys, whole));
    CASE("dot product by atomics", dot_by_atomics<<<blocks / 32, threads>>>(a, b, out));
    CASE("column sums by atomics",
         column_sums_by_atomics<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(a, out));
    CASE("scattered deposits", deposit<<<blocks / 2, threads>>>((1 << 19) - 1, keys, a, out));
}
