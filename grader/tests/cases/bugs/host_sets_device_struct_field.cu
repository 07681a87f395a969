// expect: host-access-to-device-memory
#include <cstdio>

struct Series {
    int* terms;
};

__global__ void triangular(Series* s) {
    int k = threadIdx.x;
    s->terms[k] = k * (k + 1) / 2;
}

int main() {
    const int n = 32;
    int terms[n] = {};
    Series* d_series;
    int* d_terms;
    cudaMalloc(&d_series, sizeof(Series));
    cudaMalloc(&d_terms, sizeof(terms));
    d_series->terms = d_terms;  // <-- here
    triangular<<<1, n>>>(d_series);
    cudaMemcpy(terms, d_terms, sizeof(terms), cudaMemcpyDeviceToHost);
    cudaFree(d_terms);
    cudaFree(d_series);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (terms[i] != i * (i + 1) / 2) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
