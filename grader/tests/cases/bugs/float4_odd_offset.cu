// expect: misaligned-access
#include <cstdio>

__global__ void sumFirstFour(const float* table, float* out, int width) {
    const float* row = table + threadIdx.x * width;
    float4 v = *reinterpret_cast<const float4*>(row);  // <-- here
    out[threadIdx.x] = v.x + v.y + v.z + v.w;
}

int main() {
    const int rows = 32, width = 5;
    float table[rows * width], out[rows] = {};
    for (int i = 0; i < rows * width; i++) table[i] = float(i);
    float *d_table, *d_out;
    cudaMalloc(&d_table, sizeof(table));
    cudaMalloc(&d_out, sizeof(out));
    cudaMemcpy(d_table, table, sizeof(table), cudaMemcpyHostToDevice);
    sumFirstFour<<<1, rows>>>(d_table, d_out, width);
    cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
    cudaFree(d_table);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < rows; i++)
        if (out[i] != float(4 * i * width + 6)) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
