// expect: compile-error
__global__ void label(int* clusters) {
    asm volatile("mvo.u32 %0, %%laneid;" : "=r"(clusters[0]));  // <-- here
}

int main() { label<<<1, 1>>>(nullptr); }
