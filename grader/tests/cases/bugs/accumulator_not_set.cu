// expect: uninitialized-read
#include <cstdio>

__global__ void rowTotals(const float* table, float* totals, int cols) {
    float total;                                                            // <-- here
    for (int c = 0; c < cols; c++) total += table[threadIdx.x * cols + c];  // <-- here
    totals[threadIdx.x] = total;                                            // <-- here
}

int main() {
    const int rows = 8, cols = 5;
    float table[rows * cols], totals[rows], *d_table, *d_totals;
    for (int i = 0; i < rows * cols; i++) table[i] = i / cols;
    cudaMalloc(&d_table, sizeof(table));
    cudaMalloc(&d_totals, sizeof(totals));
    cudaMemcpy(d_table, table, sizeof(table), cudaMemcpyHostToDevice);
    rowTotals<<<1, rows>>>(d_table, d_totals, cols);
    cudaMemcpy(totals, d_totals, sizeof(totals), cudaMemcpyDeviceToHost);
    cudaFree(d_table);
    cudaFree(d_totals);
    int wrong = 0;
    for (int r = 0; r < rows; r++)
        if (totals[r] != r * cols) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
