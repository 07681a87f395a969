// The kernels on which the model's structure was worked out. held_out.cu has those that it is judged on.

#include "cases.cuh"

constexpr int side = 4096;

__global__ void copy(const float* in, float* out) {
    out[thread_index()] = in[thread_index()];
}

__global__ void copy_strided(int stride, const float* in, float* out) {
    out[thread_index()] = in[thread_index() * stride];
}

__global__ void store_strided(int stride, const float* in, float* out) {
    out[thread_index() * stride] = in[thread_index()];
}

__global__ void fill(float* out) {
    out[thread_index()] = 1;
}

__global__ void add_in_loop(int n, const float* a, const float* b, float* out) {
    for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) out[i] = a[i] + b[i];
}

__global__ void add_in_chunks(int chunk, const float* a, const float* b, float* out) {
    for (int i = thread_index() * chunk; i < (thread_index() + 1) * chunk; ++i)
        out[i] = a[i] + b[i];
}

__global__ void gather(int mask, const int* keys, const float* in, float* out) {
    out[thread_index()] = in[keys[thread_index()] & mask];
}

__global__ void scatter(const int* keys, const float* in, float* out) {
    out[keys[thread_index()]] = in[thread_index()];
}

__global__ void transpose_plain(const float* in, float* out) {
    out[column() * side + row()] = in[row() * side + column()];
}

__global__ void transpose_reading_down(const float* in, float* out) {
    out[row() * side + column()] = in[column() * side + row()];
}

__global__ void blur(int radius, const float* in, float* out) {
    float sum = 0;
    for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx)
            sum +=
                in[min(max(row() + dy, 0), side - 1) * side + min(max(column() + dx, 0), side - 1)];
    }
    out[row() * side + column()] = sum;
}

__global__ void stencil_flat(int width, const float* in, float* out) {
    const int i = thread_index();
    const int x = i % width;
    const int y = i / width;
    if (x > 0 && x < width - 1 && y > 0 && y < width - 1)
        out[i] = in[i - 1] + in[i + 1] + in[i - width] + in[i + width];
}

__global__ void column_sums(int rows, const float* in, float* out) {
    float sum = 0;
    for (int y = 0; y < rows; ++y) sum += in[y * side + column()];
    out[column()] = sum;
}

__global__ void product(int n, const float* a, const float* b, float* c) {
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row() * n + k] * b[k * n + column()];
    c[row() * n + column()] = sum;
}

__global__ void product_in_place(int n, const float* a, const float* b, float* c) {
    c[row() * n + column()] = 0;
    for (int k = 0; k < n; ++k) c[row() * n + column()] += a[row() * n + k] * b[k * n + column()];
}

__global__ void product_tiled(int n, const float* a, const float* b, float* c) {
    constexpr int tile = 16;
    __shared__ float left[tile][tile];
    __shared__ float right[tile][tile];
    float sum = 0;
    for (int start = 0; start < n; start += tile) {
        left[threadIdx.y][threadIdx.x] = a[row() * n + start + threadIdx.x];
        right[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + column()];
        __syncthreads();
        for (int k = 0; k < tile; ++k) sum += left[threadIdx.y][k] * right[k][threadIdx.x];
        __syncthreads();
    }
    c[row() * n + column()] = sum;
}

__global__ void sum_interleaved(const float* in, float* out) {
    __shared__ float sums[threads];
    sums[threadIdx.x] = in[thread_index()];
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        if (threadIdx.x % (2 * step) == 0) sums[threadIdx.x] += sums[threadIdx.x + step];
    }
    if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void sum_by_first_thread(const float* in, float* out) {
    __shared__ float values[threads];
    values[threadIdx.x] = in[thread_index()];
    __syncthreads();
    if (threadIdx.x != 0) return;
    float sum = 0;
    for (unsigned i = 0; i < blockDim.x; ++i) sum += values[i];
    out[blockIdx.x] = sum;
}

__global__ void sum_by_warps(const float* in, float* out) {
    float sum = in[thread_index()];
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(all_lanes, sum, offset);
    if (threadIdx.x % 32 == 0) atomicAdd(out, sum);
}

__global__ void count_keys(int mask, const int* keys, int* counts) {
    atomicAdd(&counts[keys[thread_index()] & mask], 1);
}

__global__ void count_in_shared(int n, const int* keys, int* counts) {
    __shared__ int own[threads];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&own[keys[i] % threads], 1);
    __syncthreads();
    atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

__global__ void sum_by_shared_atomics(const float* in, float* out) {
    __shared__ float sum;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    atomicAdd(&sum, in[thread_index()]);
    __syncthreads();
    if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

__global__ void iterate(int turns, const float* in, float* out) {
    float x = in[thread_index()];
    for (int turn = 0; turn < turns; ++turn) x = 3.7F * x * (1 - x);
    out[thread_index()] = x;
}

__global__ void iterate_in_double(int turns, const float* in, float* out) {
    float x = in[thread_index()];
    for (int turn = 0; turn < turns; ++turn) x = 3.7 * x * (1.0 - x);
    out[thread_index()] = x;
}

__global__ void newton(int turns, const float* in, float* out) {
    float x = 1;
    for (int turn = 0; turn < turns; ++turn) x = 0.5F * (x + in[thread_index()] / x);
    out[thread_index()] = x;
}

__global__ void waves(int terms, const float* in, float* out) {
    float sum = 0;
    for (int k = 1; k <= terms; ++k) sum += sinf(k * in[thread_index()]) * expf(-0.1F * k);
    out[thread_index()] = sum;
}

__global__ void rehash(int turns, const int* in, int* out) {
    unsigned x = in[thread_index()];
    for (int turn = 0; turn < turns; ++turn) x = hashed(x + turn);
    out[thread_index()] = static_cast<int>(x);
}

__global__ void count_divisors(int most, const int* in, int* out) {
    int found = 0;
    for (int divisor = 2; divisor < most; ++divisor)
        found += in[thread_index()] % divisor == 0 ? 1 : 0;
    out[thread_index()] = found;
}

__global__ void mandelbrot(int most, int* out) {
    const float x0 = column() * 3.0F / (gridDim.x * blockDim.x) - 2;
    const float y0 = row() * 3.0F / (gridDim.y * blockDim.y) - 1.5F;
    float x = 0;
    float y = 0;
    int turn = 0;
    for (; turn < most && x * x + y * y < 4; ++turn) {
        const float next = x * x - y * y + x0;
        y = 2 * x * y + y0;
        x = next;
    }
    out[row() * side + column()] = turn;
}

__global__ void stir_shared(int turns, int stride, float* out) {
    __shared__ float values[32 * threads];
    values[threadIdx.x * stride] = threadIdx.x;
    __syncthreads();
    float sum = 0;
    for (int turn = 0; turn < turns; ++turn) sum += values[(threadIdx.x + turn) % threads * stride];
    out[thread_index()] = sum;
}

__global__ void count_privately(int n, const int* keys, int* out) {
    int counts[32] = {};
    for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) ++counts[keys[i] % 32];
    out[thread_index()] = counts[keys[thread_index()] % 32];
}

__global__ void follow_links(int steps, const int* keys, int* out) {
    int at = thread_index();
    for (int step = 0; step < steps; ++step) at = keys[at];
    out[thread_index()] = at;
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

    CASE("copy", copy<<<blocks, threads>>>(a, out));
    CASE("copy, blocks of 32", copy<<<count / 32, 32>>>(a, out));
    CASE("copy, blocks of 1024", copy<<<count / 1024, 1024>>>(a, out));
    CASE("loads 4 apart", copy_strided<<<blocks / 4, threads>>>(4, a, out));
    CASE("loads 32 apart", copy_strided<<<blocks / 32, threads>>>(32, a, out));
    CASE("stores 2 apart", store_strided<<<blocks / 2, threads>>>(2, a, out));
    CASE("stores 16 apart", store_strided<<<blocks / 16, threads>>>(16, a, out));
    CASE("fill", fill<<<blocks, threads>>>(out));
    CASE("sum of arrays, 1056 blocks", add_in_loop<<<1056, threads>>>(count, a, b, out));
    CASE("sum of arrays, 132 blocks", add_in_loop<<<132, threads>>>(count, a, b, out));
    CASE("sum of arrays, 1 block", add_in_loop<<<1, 1024>>>(count / 8, a, b, out));
    CASE("sum of arrays, 1 thread", add_in_loop<<<1, 1>>>(count / 256, a, b, out));
    CASE("sum of arrays, in chunks", add_in_chunks<<<blocks / 64, threads>>>(64, a, b, out));
    CASE("gather from 128 MB", gather<<<blocks, threads>>>(count - 1, keys, a, out));
    CASE("gather from 4 MB", gather<<<blocks, threads>>>((1 << 20) - 1, keys, a, out));
    CASE("gather from 16 kB", gather<<<blocks, threads>>>((1 << 12) - 1, keys, a, out));
    CASE("scatter", scatter<<<blocks, threads>>>(keys, a, out));
    CASE("transpose, writing down",
         transpose_plain<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(a, out));
    CASE("transpose, reading down",
         transpose_reading_down<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(a, out));
    CASE("blur", blur<<<dim3(side / 16, side / 16), square>>>(3, a, out));
    CASE("stencil, flat grid", stencil_flat<<<side * side / threads, threads>>>(side, a, out));
    CASE("column sums", column_sums<<<side / threads, threads>>>(side, a, out));
    CASE("product", product<<<dim3(128, 128), square>>>(2048, a, b, out));
    CASE("product, summed in memory", product_in_place<<<dim3(64, 64), square>>>(1024, a, b, out));
    CASE("product, tiled", product_tiled<<<dim3(128, 128), square>>>(2048, a, b, out));
    CASE("sum, interleaved tree", sum_interleaved<<<blocks, threads>>>(a, out));
    CASE("sum, by the first thread", sum_by_first_thread<<<blocks, threads>>>(a, out));
    CASE("sum, an atomic a warp", sum_by_warps<<<blocks, threads>>>(a, out));
    CASE("sum, shared atomics", sum_by_shared_atomics<<<blocks / 8, threads>>>(a, out));
    CASE("histogram of 16", count_keys<<<blocks / 8, threads>>>(15, keys, whole));
    CASE("histogram of 4096", count_keys<<<blocks / 2, threads>>>(4095, keys, whole));
    CASE("histogram in shared memory", count_in_shared<<<1056, threads>>>(count, keys, whole));
    CASE("histogram in local memory", count_privately<<<1056, threads>>>(count, keys, whole));
    CASE("logistic map", iterate<<<blocks / 8, threads>>>(1000, a, out));
    CASE("logistic map, few threads", iterate<<<132, 64>>>(100000, a, out));
    CASE("logistic map, double constants", iterate_in_double<<<blocks / 8, threads>>>(200, a, out));
    CASE("Newton's roots", newton<<<blocks / 8, threads>>>(100, b, out));
    CASE("sines and exponentials", waves<<<blocks / 8, threads>>>(50, a, out));
    CASE("hashing", rehash<<<blocks / 8, threads>>>(300, keys, whole));
    CASE("remainders", count_divisors<<<blocks / 8, threads>>>(100, keys, whole));
    CASE("Mandelbrot", mandelbrot<<<dim3(side / 16, side / 16), square>>>(500, whole));
    CASE("shared memory, no conflicts", stir_shared<<<blocks / 8, threads>>>(200, 1, out));
    CASE("shared memory, 8-way conflicts", stir_shared<<<blocks / 8, threads>>>(200, 8, out));
    CASE("following links", follow_links<<<132, 32>>>(500, keys, whole));
}
