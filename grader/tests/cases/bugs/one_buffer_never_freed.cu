// expect: leak
#include <iostream>

__global__ void makeSeeds(int* seeds) { seeds[threadIdx.x] = 17 * threadIdx.x + 5; }

__global__ void rollDice(const int* seeds, int* dice) { dice[threadIdx.x] = seeds[threadIdx.x] % 6 + 1; }

int main() {
    const int n = 64;
    int dice[n] = {};
    int *d_seeds, *d_dice;
    cudaMalloc(&d_seeds, sizeof(dice));  // <-- here
    cudaMalloc(&d_dice, sizeof(dice));
    makeSeeds<<<1, n>>>(d_seeds);
    rollDice<<<1, n>>>(d_seeds, d_dice);
    cudaMemcpy(dice, d_dice, sizeof(dice), cudaMemcpyDeviceToHost);
    cudaFree(d_dice);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (dice[i] != (17 * i + 5) % 6 + 1) wrong++;
    std::cout << wrong << " wrong" << std::endl;
    return wrong != 0;
}
