// Kernels that mostly compute, or work in shared memory. They played no part in making the model.

#include <cuda_fp16.h>
#include <mma.h>

#include "cases.cuh"

__constant__ float coefficients[64];

__global__ void polynomial(int degree, const float* in, float* out) {
    float sum = 0;
    for (int k = 0; k <= degree; ++k) sum = sum * in[thread_index()] + coefficients[k];
    out[thread_index()] = sum;
}

__global__ void divergent_constants(int turns, const int* keys, float* out) {
    float sum = 0;
    for (int turn = 0; turn < turns; ++turn)
        sum += coefficients[(keys[thread_index()] + turn) % 64];
    out[thread_index()] = sum;
}

__global__ void price_options(const float* spot, const float* years, float* out) {
    const float s = 50 + 50 * spot[thread_index()];
    const float t = years[thread_index()];
    const float d = (logf(s / 75) + 0.065F * t) / (0.3F * sqrtf(t));
    out[thread_index()] = s * normcdff(d) - 75 * expf(-0.02F * t) * normcdff(d - 0.3F * sqrtf(t));
}

__global__ void gelu_by_powers(const float* in, float* out) {
    const float x = in[thread_index()];
    out[thread_index()] =
        0.5 * x * (1 + tanh(0.7978845608 * (x + 0.044715 * pow(static_cast<double>(x), 3.0))));
}

__global__ void throw_darts(int darts, int* out) {
    unsigned long long state = thread_index();
    int hits = 0;
    for (int dart = 0; dart < darts; ++dart) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        const float x = static_cast<float>(state >> 40) * 0x1p-24F;
        const float y = static_cast<float>(state >> 16 & 0xFFFFFF) * 0x1p-24F;
        hits += x * x + y * y < 1 ? 1 : 0;
    }
    out[thread_index()] = hits;
}

__global__ void integrate(int steps, double* out) {
    double sum = 0;
    for (int step = 0; step < steps; ++step) {
        const double x = (thread_index() + (step + 0.5) / steps) / (gridDim.x * blockDim.x);
        sum += 4 / (1 + x * x);
    }
    out[thread_index()] = sum;
}

__global__ void lorenz(int steps, const float* start, float* out) {
    float x = start[thread_index()];
    float y = 1;
    float z = 1;
    for (int step = 0; step < steps; ++step) {
        const float3 rate{10 * (y - x), x * (28 - z) - y, x * y - 2.667F * z};
        x += 0.001F * rate.x;
        y += 0.001F * rate.y;
        z += 0.001F * rate.z;
    }
    out[thread_index()] = x + y + z;
}

__global__ void collatz(const int* keys, int* out) {
    int steps = 0;
    for (long long n = keys[thread_index()] + 1; n != 1; ++steps)
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    out[thread_index()] = steps;
}

__global__ void greatest_divisor(const int* keys, int* out) {
    unsigned a = keys[2 * thread_index()];
    for (unsigned b = keys[2 * thread_index() + 1]; b != 0;) {
        const unsigned rest = a % b;
        a = b;
        b = rest;
    }
    out[thread_index()] = static_cast<int>(a);
}

__global__ void four_ways(int turns, const float* in, float* out) {
    float x = in[thread_index()];
    for (int way = 0; way < 4; ++way) {
        if (threadIdx.x % 4 != way) continue;
        for (int turn = 0; turn < turns; ++turn) x = x * x * 0.1F + 0.2F * way;
    }
    out[thread_index()] = x;
}

__global__ void hamming(int patterns, const int* keys, int* out) {
    int least = 32;
    for (int k = 0; k < patterns; ++k)
        least = min(least, __popc(keys[patterns + thread_index()] ^ keys[k]));
    out[thread_index()] = least;
}

__global__ void nearest_centre(int centres, const float2* points, const float2* middles, int* out) {
    float least = 1e9F;
    for (int k = 0; k < centres; ++k) {
        const float distance = hypotf(points[thread_index()].x - middles[k].x,
                                      points[thread_index()].y - middles[k].y);
        if (distance < least) {
            least = distance;
            out[thread_index()] = k;
        }
    }
}

__global__ void potential(int charges, const float4* atoms, float* out) {
    float sum = 0;
    for (int k = 0; k < charges; ++k) {
        const float dx = 0.01F * column() - atoms[k].x;
        const float dy = 0.01F * row() - atoms[k].y;
        sum += atoms[k].w * rsqrtf(dx * dx + dy * dy + atoms[k].z * atoms[k].z);
    }
    out[row() * 1024 + column()] = sum;
}

__global__ void fourier(int n, const float* in, float2* out) {
    float2 sum{0, 0};
    for (int k = 0; k < n; ++k) {
        const float angle = 6.2831853F * static_cast<float>(k * thread_index() % n) / n;
        sum = {sum.x + in[k] * __cosf(angle), sum.y - in[k] * __sinf(angle)};
    }
    out[thread_index()] = sum;
}

__global__ void count_earlier_smaller(const float* in, int* out) {
    int smaller = 0;
    for (int k = 0; k < thread_index(); ++k) smaller += in[k] < in[thread_index()] ? 1 : 0;
    out[thread_index()] = smaller;
}

__global__ void sort_in_block(const float* in, float* out) {
    __shared__ float values[threads];
    const unsigned own = threadIdx.x;
    values[own] = in[thread_index()];
    for (unsigned size = 2; size <= threads; size *= 2) {
        for (unsigned distance = size / 2; distance > 0; distance /= 2) {
            __syncthreads();
            const unsigned other = own ^ distance;
            if (other < own) continue;
            const float first = values[own];
            if ((first > values[other]) != ((own & size) == 0)) continue;
            values[own] = values[other];
            values[other] = first;
        }
    }
    __syncthreads();
    out[thread_index()] = values[own];
}

__global__ void scan_in_block(const float* in, float* out) {
    __shared__ float sums[2][1024];
    int now = 0;
    sums[now][threadIdx.x] = in[thread_index()];
    for (unsigned offset = 1; offset < blockDim.x; offset *= 2, now = 1 - now) {
        __syncthreads();
        sums[1 - now][threadIdx.x] =
            sums[now][threadIdx.x] + (threadIdx.x >= offset ? sums[now][threadIdx.x - offset] : 0);
    }
    out[thread_index()] = sums[now][threadIdx.x];
}

__global__ void scan_in_warp(int turns, const int* in, int* out) {
    unsigned sum = in[thread_index()];
    for (int turn = 0; turn < turns; ++turn) {
        for (unsigned offset = 1; offset < 32; offset *= 2) {
            const unsigned earlier = __shfl_up_sync(all_lanes, sum, offset);
            if (threadIdx.x % 32 >= offset) sum += earlier;
        }
    }
    out[thread_index()] = static_cast<int>(sum);
}

__global__ void diffuse_in_block(int steps, const float* in, float* out) {
    __shared__ float plate[34][34];
    const int x = threadIdx.x + 1;
    const int y = threadIdx.y + 1;
    for (int i = threadIdx.y * 32 + threadIdx.x; i < 34 * 34; i += 1024)
        plate[i / 34][i % 34] = in[blockIdx.x * 1024 + i];
    for (int step = 0; step < steps; ++step) {
        __syncthreads();
        const float next =
            0.25F * (plate[y][x - 1] + plate[y][x + 1] + plate[y - 1][x] + plate[y + 1][x]);
        __syncthreads();
        plate[y][x] = next;
    }
    out[blockIdx.x * 1024 + threadIdx.y * 32 + threadIdx.x] = plate[y][x];
}

__global__ void weigh_in_shared(int n, const int* keys, const float* weights, float* out) {
    __shared__ float sums[threads];
    sums[threadIdx.x] = 0;
    __syncthreads();
    for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&sums[keys[i] % threads], weights[i]);
    __syncthreads();
    out[thread_index()] = sums[threadIdx.x];
}

__global__ void median_of_nine(const float* in, float* out) {
    float window[9];
    for (int k = 0; k < 9; ++k) {
        int at = k;
        for (; at > 0 && window[at - 1] > in[thread_index() + k]; --at) window[at] = window[at - 1];
        window[at] = in[thread_index() + k];
    }
    out[thread_index()] = window[4];
}

__global__ void product_with_transpose(int n, const float* a, const float* b, float* c) {
    __shared__ float left[32][32];
    __shared__ float right[32][32];
    float sum = 0;
    for (int start = 0; start < n; start += 32) {
        left[threadIdx.y][threadIdx.x] = a[row() * n + start + threadIdx.x];
        right[threadIdx.y][threadIdx.x] =
            b[(blockIdx.x * 32 + threadIdx.y) * n + start + threadIdx.x];
        __syncthreads();
        for (int k = 0; k < 32; ++k) sum += left[threadIdx.y][k] * right[threadIdx.x][k];
        __syncthreads();
    }
    c[row() * n + column()] = sum;
}

__global__ void product_of_doubles(int n, const double* a, const double* b, double* c) {
    double sums[4] = {};
    for (int k = 0; k < n; ++k) {
        for (int i = 0; i < 4; ++i) sums[i] += a[(4 * row() + i) * n + k] * b[k * n + column()];
    }
    for (int i = 0; i < 4; ++i) c[(4 * row() + i) * n + column()] = sums[i];
}

__global__ void product_on_tensor_cores(int n, const __half* a, const __half* b, float* c) {
    using namespace nvcuda::wmma;
    const int top = row() * 16;
    const int left = column() / 32 * 16;
    fragment<matrix_a, 16, 16, 16, __half, row_major> from_a;
    fragment<matrix_b, 16, 16, 16, __half, col_major> from_b;
    fragment<accumulator, 16, 16, 16, float> sums;
    fill_fragment(sums, 0);
    for (int k = 0; k < n; k += 16) {
        load_matrix_sync(from_a, a + top * n + k, n);
        load_matrix_sync(from_b, b + left * n + k, n);
        mma_sync(sums, from_a, from_b, sums);
    }
    store_matrix_sync(c + top * n + left, sums, n, mem_row_major);
}

__global__ void iterate_halves(int turns, const float2* in, float2* out) {
    __half2 x = __float22half2_rn(in[thread_index()]);
    const __half2 factor = __float2half2_rn(0.5F);
    for (int turn = 0; turn < turns; ++turn) x = __hfma2(x, __hmul2(x, factor), factor);
    out[thread_index()] = __half22float2(x);
}

int main(int argc, char** argv) {
    Cases cases(argc, argv);
    const float* const a = cases.a;
    const float* const b = cases.b;
    const int* const keys = cases.keys;
    float* const out = cases.out;
    int* const whole = reinterpret_cast<int*>(out);
    constexpr int blocks = count / threads;

    CASE("polynomial", polynomial<<<blocks, threads>>>(63, a, out));
    CASE("divergent constants", divergent_constants<<<blocks / 16, threads>>>(40, keys, out));
    CASE("option prices", price_options<<<blocks, threads>>>(a, b, out));
    CASE("GELU in double", gelu_by_powers<<<blocks / 2, threads>>>(b, out));
    CASE("Monte Carlo", throw_darts<<<2000, 128>>>(5000, whole));
    CASE("integral in double", integrate<<<500, 512>>>(1000, (double*)out));
    CASE("Lorenz", lorenz<<<blocks / 32, threads>>>(3000, a, out));
    CASE("Lorenz, 40 warps", lorenz<<<10, 128>>>(50000, a, out));
    CASE("Collatz", collatz<<<blocks / 8, threads>>>(keys, whole));
    CASE("Euclid", greatest_divisor<<<blocks / 2, threads>>>(keys, whole));
    CASE("four-way divergence", four_ways<<<blocks / 16, threads>>>(400, a, out));
    CASE("Hamming distances", hamming<<<blocks / 16, threads>>>(500, keys, whole));
    CASE("nearest centre",
         nearest_centre<<<blocks / 8, threads>>>(64, (const float2*)a, (const float2*)b, whole));
    CASE("potential map", potential<<<dim3(64, 64), dim3(16, 16)>>>(2000, (const float4*)b, out));
    CASE("Fourier transform", fourier<<<16384 / 128, 128>>>(16384, a, (float2*)out));
    CASE("triangular loop", count_earlier_smaller<<<400, threads>>>(a, whole));
    CASE("bitonic sort in a block", sort_in_block<<<blocks / 2, threads>>>(a, out));
    CASE("scan in a block", scan_in_block<<<count / 1024, 1024>>>(a, out));
    CASE("scan in a warp", scan_in_warp<<<blocks / 8, threads>>>(40, keys, whole));
    CASE("diffusion in a block", diffuse_in_block<<<2000, dim3(32, 32)>>>(200, a, out));
    CASE("weighted histogram", weigh_in_shared<<<2000, threads>>>(count, keys, a, out));
    CASE("median filter", median_of_nine<<<blocks / 2, threads>>>(a, out));
    CASE("product, with conflicts",
         product_with_transpose<<<dim3(64, 64), dim3(32, 32)>>>(2048, a, b, out));
    CASE("product of doubles", product_of_doubles<<<dim3(64, 64), dim3(32, 8)>>>(
                                   2048, (const double*)a, (const double*)b, (double*)out));
    CASE("product on tensor cores",
         product_on_tensor_cores<<<dim3(64, 64), dim3(128, 4)>>>(4096, (const __half*)keys,
                                                                 (const __half*)keys + count, out));
    CASE("arithmetic in halves",
         iterate_halves<<<blocks / 8, threads>>>(1000, (const float2*)a, (float2*)out));
}
