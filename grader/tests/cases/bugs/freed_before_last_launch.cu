// expect: use-after-free
#include <cstdio>

__global__ void addBonus(int* score, const int* bonus, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) score[i] += bonus[i];  // <-- here
}

int main() {
    const int n = 200;
    int bonus[n], score[n] = {};
    for (int i = 0; i < n; i++) bonus[i] = i + 1;
    int *d_score, *d_bonus;
    cudaMalloc(&d_score, sizeof(score));
    cudaMalloc(&d_bonus, sizeof(bonus));
    cudaMemset(d_score, 0, sizeof(score));
    cudaMemcpy(d_bonus, bonus, sizeof(bonus), cudaMemcpyHostToDevice);
    addBonus<<<2, 128>>>(d_score, d_bonus, n);
    cudaDeviceSynchronize();
    cudaFree(d_bonus);
    addBonus<<<2, 128>>>(d_score, d_bonus, n);
    cudaMemcpy(score, d_score, sizeof(score), cudaMemcpyDeviceToHost);
    cudaFree(d_score);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (score[i] != 2 * (i + 1)) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
