// Kernels whose counts were recorded with Nsight Compute (counts.csv). Each is launched once.
#include <initializer_list>

#define GLOBAL_INDEX (blockIdx.x * blockDim.x + threadIdx.x)

struct Particle {
    float x, y, z, mass, charge;
};
struct alignas(16) Packed {
    float x, y, z, w;
};
struct Pair {
    double a, b;
};

__global__ void unit(const float* in, float* out) { out[GLOBAL_INDEX] = in[GLOBAL_INDEX]; }
__global__ void offset(const float* in, float* out) { out[GLOBAL_INDEX + 3] = in[GLOBAL_INDEX + 1]; }
__global__ void strided(const float* in, float* out) { out[GLOBAL_INDEX * 2] = in[GLOBAL_INDEX * 9]; }
__global__ void broadcast(const float* in, float* out) { out[GLOBAL_INDEX] = in[blockIdx.x]; }
__global__ void reversed(const float* in, float* out) { out[GLOBAL_INDEX] = in[1000 - GLOBAL_INDEX]; }
__global__ void scattered(const float* in, float* out) { out[GLOBAL_INDEX * 37 % 1021] = in[GLOBAL_INDEX * 101 % 997]; }
__global__ void bytes(const unsigned char* in, unsigned char* out) { out[GLOBAL_INDEX * 3] = in[GLOBAL_INDEX] + 1; }
__global__ void doubles(const double* in, double* out) { out[GLOBAL_INDEX] = in[GLOBAL_INDEX + 1] * 2; }
__global__ void wide(const float4* in, float4* out) { out[GLOBAL_INDEX] = in[GLOBAL_INDEX]; }
__global__ void made(const float* in, float2* out) { out[GLOBAL_INDEX] = make_float2(in[GLOBAL_INDEX], 1); }
__global__ void member(const Particle* in, Particle* out) { out[GLOBAL_INDEX].mass = in[GLOBAL_INDEX].y; }
__global__ void struct_copy(const Particle* in, Particle* out) { out[GLOBAL_INDEX] = in[GLOBAL_INDEX]; }
__global__ void float3_copy(const float3* in, float3* out) { out[GLOBAL_INDEX] = in[GLOBAL_INDEX]; }
__global__ void aligned_copy(const Packed* in, Packed* out) { out[GLOBAL_INDEX] = in[GLOBAL_INDEX * 2]; }
__global__ void pair_copy(const Pair* in, Pair* out) { out[GLOBAL_INDEX] = in[GLOBAL_INDEX]; }

__device__ float length(float3 v) { return v.x + v.y * v.z; }
__global__ void by_value(const float3* in, float* out) { out[GLOBAL_INDEX] = length(in[GLOBAL_INDEX]); }

__global__ void partly_used(const Particle* in, float* out) {
    const Particle p = in[GLOBAL_INDEX];
    out[GLOBAL_INDEX] = p.x * p.mass;
}

__global__ void guarded(const float* in, float* out, int n) {
    const int i = GLOBAL_INDEX;
    if (i < n) out[i] = in[i];
}

__global__ void grid_stride(const float* in, float* out, int n) {
#pragma unroll 1
    for (int i = GLOBAL_INDEX; i < n; i += gridDim.x * blockDim.x) out[i] += in[i];
}

__global__ void two_ways(const float* in, float* out) {
    const int i = GLOBAL_INDEX;
    if (i % 3 == 0) {
        out[i] = in[i] * in[i + 512];
    } else if (i % 3 == 1) {
        out[i + 1024] = 2;
        out[i + 2048] = 3;
    }
}

// Lanes skip different turns of the loop, so a lane's k-th load is not its neighbour's k-th.
__global__ void triangular(const float* in, float* out) {
    float sum = 0;
#pragma unroll 1
    for (int row = 0; row < 32; ++row) {
        if (row >= threadIdx.x) sum += in[row * 32 + threadIdx.x];
    }
    out[threadIdx.x] = sum;
}

__global__ void uneven_loop(const float* in, float* out) {
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k <= threadIdx.x % 11; ++k) sum += in[k * 64 + threadIdx.x];
    out[threadIdx.x] = sum;
}

__global__ void nested_loops(const float* in, float* out, int n) {
    float sum = 0;
#pragma unroll 1
    for (int a = 0; a < n; ++a) {
        if ((threadIdx.x + a) % 4 == 0) continue;
#pragma unroll 1
        for (int b = 0; b < (threadIdx.x + a) % 5; ++b) sum += in[(a * 5 + b) * 32 + threadIdx.x];
    }
    out[threadIdx.x] = sum;
}

__device__ float fetch(const float* in, int i) { return in[i]; }
__global__ void two_calls(const float* in, float* out) {
    float sum = fetch(in, threadIdx.x);
    if (threadIdx.x >= 12) sum *= fetch(in, threadIdx.x * 4 + 100);
    out[threadIdx.x] = sum;
}

__global__ void long_loop(const float* in, float* out, int turns) {
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < turns; ++k) {
        if ((k + threadIdx.x / 8) % 3 != 0) sum += in[k % 100 * 32 + threadIdx.x];
    }
    out[threadIdx.x] = sum;
}

__global__ void transpose_naive(const float* in, float* out) {
    const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    out[x * 64 + y] = in[y * 64 + x];
}

template <int Pad>
__device__ void transpose_tile(const float* in, float* out) {
    __shared__ float tile[32][32 + Pad];
#pragma unroll 1
    for (int row = 0; row < 32; ++row) tile[row][threadIdx.x] = in[row * 32 + threadIdx.x];
    __syncthreads();
#pragma unroll 1
    for (int row = 0; row < 32; ++row) out[row * 32 + threadIdx.x] = tile[threadIdx.x][row];
}
__global__ void transpose_tiled(const float* in, float* out) { transpose_tile<0>(in, out); }
__global__ void transpose_padded(const float* in, float* out) { transpose_tile<1>(in, out); }

__global__ void tree(const float* in, float* out, int n) {
    __shared__ float part[32];
    part[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
#pragma unroll 1
    for (int gap = 1; gap < n; gap *= 2) {
        if (threadIdx.x % (2 * gap) == 0) part[threadIdx.x] += part[threadIdx.x + gap];
        __syncthreads();
    }
    out[threadIdx.x] = part[(threadIdx.x + 1) % n];
}

// One store to shared memory and one load, each at (lane / divisor * stride), by the first `lanes` lanes.
template <class T>
__device__ void bounce(const T* in, T* out, int store_stride, int divisor, int stride, int lanes) {
    __shared__ T cells[1056];
    const T value = in[threadIdx.x];
    cells[threadIdx.x * store_stride] = value;
    __syncthreads();
    if (threadIdx.x < lanes) out[threadIdx.x] = cells[threadIdx.x / divisor * stride];
}
#define BOUNCE(name, T) \
    __global__ void name(const T* in, T* out, int a, int b, int c, int d) { bounce(in, out, a, b, c, d); }
BOUNCE(banks_stride_2, float)
BOUNCE(banks_stride_3, float)
BOUNCE(banks_stride_32, float)
BOUNCE(banks_broadcast, float)
BOUNCE(banks_bytes, unsigned char)
BOUNCE(banks_double, double)
BOUNCE(banks_double_stride_2, double)
BOUNCE(banks_double_pairs, double)
BOUNCE(banks_double_broadcast, double)
BOUNCE(banks_double_half, double)
BOUNCE(banks_float4, float4)
BOUNCE(banks_float4_stride_2, float4)
BOUNCE(banks_float4_pairs, float4)
BOUNCE(banks_float4_rows, float4)
BOUNCE(banks_float4_broadcast, float4)
BOUNCE(banks_float4_quarter, float4)

__global__ void hoisted(const float* __restrict__ in, float* __restrict__ out, int n) {
    for (int k = 0; k < n; ++k) out[k * 32 + threadIdx.x] = in[threadIdx.x];
}

__global__ void merged(const float* in, float* out) {
    __shared__ float row[32];
    row[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = row[0] + row[1] + row[2] + row[3];
}

struct Buffer {
    void* bytes = nullptr;
    template <class T>
    operator T*() const {
        return static_cast<T*>(bytes);
    }
};

int main() {
    Buffer in, out;
    for (Buffer* buffer : {&in, &out}) {
        cudaMalloc(&buffer->bytes, 1 << 16);
        cudaMemset(buffer->bytes, 0, 1 << 16);
    }
    unit<<<4, 96>>>(in, out);
    offset<<<4, 96>>>(in, out);
    strided<<<4, 96>>>(in, out);
    broadcast<<<4, 96>>>(in, out);
    reversed<<<4, 96>>>(in, out);
    scattered<<<4, 96>>>(in, out);
    bytes<<<4, 96>>>(in, out);
    doubles<<<4, 96>>>(in, out);
    wide<<<4, 96>>>(in, out);
    made<<<4, 96>>>(in, out);
    member<<<4, 96>>>(in, out);
    struct_copy<<<4, 96>>>(in, out);
    float3_copy<<<4, 96>>>(in, out);
    aligned_copy<<<4, 96>>>(in, out);
    pair_copy<<<4, 96>>>(in, out);
    by_value<<<4, 96>>>(in, out);
    partly_used<<<4, 96>>>(in, out);
    guarded<<<5, 50>>>(in, out, 233);
    grid_stride<<<3, 64>>>(in, out, 1003);
    two_ways<<<4, 96>>>(in, out);
    triangular<<<1, 32>>>(in, out);
    uneven_loop<<<1, 64>>>(in, out);
    nested_loops<<<1, 32>>>(in, out, 7);
    two_calls<<<1, 32>>>(in, out);
    long_loop<<<1, 32>>>(in, out, 20000);
    transpose_naive<<<dim3(4, 4), dim3(16, 16)>>>(in, out);
    transpose_tiled<<<1, 32>>>(in, out);
    transpose_padded<<<1, 32>>>(in, out);
    tree<<<1, 32>>>(in, out, 32);
    banks_stride_2<<<1, 32>>>(in, out, 2, 1, 2, 32);
    banks_stride_3<<<1, 32>>>(in, out, 3, 1, 3, 32);
    banks_stride_32<<<1, 32>>>(in, out, 32, 2, 32, 32);
    banks_broadcast<<<1, 32>>>(in, out, 1, 32, 1, 32);
    banks_bytes<<<1, 32>>>(in, out, 8, 1, 8, 32);
    banks_double<<<1, 32>>>(in, out, 1, 1, 1, 32);
    banks_double_stride_2<<<1, 32>>>(in, out, 2, 1, 2, 32);
    banks_double_pairs<<<1, 32>>>(in, out, 1, 2, 1, 32);
    banks_double_broadcast<<<1, 32>>>(in, out, 1, 32, 1, 32);
    banks_double_half<<<1, 32>>>(in, out, 1, 1, 1, 16);
    banks_float4<<<1, 32>>>(in, out, 1, 1, 1, 32);
    banks_float4_stride_2<<<1, 32>>>(in, out, 2, 1, 2, 32);
    banks_float4_pairs<<<1, 32>>>(in, out, 1, 2, 1, 32);
    banks_float4_rows<<<1, 32>>>(in, out, 1, 8, 1, 32);
    banks_float4_broadcast<<<1, 32>>>(in, out, 1, 32, 1, 32);
    banks_float4_quarter<<<1, 32>>>(in, out, 1, 1, 1, 8);
    hoisted<<<1, 32>>>(in, out, 8);
    merged<<<1, 32>>>(in, out);
    const cudaError_t status = cudaDeviceSynchronize();
    cudaFree(in.bytes);
    cudaFree(out.bytes);
    return status;
}
