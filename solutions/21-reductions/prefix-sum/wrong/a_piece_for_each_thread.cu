// expect: check "many blocks share the array, and their threads share the work"
// As on a CPU: each thread walks a piece of the array, and one thread scans the totals.
#include "prefix_sum.h"

constexpr int threads = 256;
constexpr int pieces = 1024;

__device__ int totals[pieces];

__global__ void total_pieces(int n, int each, const int* in) {
    const int piece = blockIdx.x * threads + threadIdx.x;
    int sum = 0;
    for (int i = piece * each; i < min((piece + 1) * each, n); ++i) sum += in[i];
    totals[piece] = sum;
}

__global__ void scan_totals() {
    for (int piece = 1; piece < pieces; ++piece) totals[piece] += totals[piece - 1];
}

__global__ void scan_pieces(int n, int each, const int* in, int* out) {
    const int piece = blockIdx.x * threads + threadIdx.x;
    int sum = piece > 0 ? totals[piece - 1] : 0;
    for (int i = piece * each; i < min((piece + 1) * each, n); ++i) {
        sum += in[i];
        out[i] = sum;
    }
}

void prefix_sum(int n, const int* in, int* out) {
    const int each = (n - 1) / pieces + 1;
    total_pieces<<<pieces / threads, threads>>>(n, each, in);
    scan_totals<<<1, 1>>>();
    scan_pieces<<<pieces / threads, threads>>>(n, each, in, out);
}
