struct Shape {
    __device__ virtual int area() const = 0;
    __device__ virtual ~Shape() {}
};
struct Square : Shape {
    int side;
    __device__ explicit Square(int s) : side{s} {}
    __device__ int area() const override { return side * side; }
};
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ int plus_one(int x) { return x + 1; }
__device__ int (*chosen)(int) = plus_one;
const int offsets[3] = {1, 2, 3};
__constant__ const float weights[2] = {0.5f, 2};
__host__ __device__ __forceinline__ float2 operator+(float2 a, float2 b) { return make_float2(a.x + b.x, a.y + b.y); }
__global__ void evaluate(int* out) {
    static int calls;
    Shape* shape = new Square(threadIdx.x);
    int* scratch = (int*)malloc(8);
    const char* word = "abc";
    memcpy(scratch, word, 4);
    const float2 sum = make_float2(1, 2) + float2{3, 4};
    out[threadIdx.x] =
        shape->area() + fibonacci(threadIdx.x + 12) + chosen(0) + word[1] + sum.y * weights[threadIdx.x % 2];
    atomicAdd(&calls, 1);
    free(scratch);
    delete shape;
}
int main() {
    int *d, host[4];
    cudaMalloc(&d, sizeof host);
    void* arguments[] = {&d};
    cudaLaunchKernel(evaluate, 1, 4, arguments, 0, nullptr);
    cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return host[3] != 9 + 610 + 1 + 'b' + 12;
}
