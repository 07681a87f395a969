template <class T, int N>
struct Row {
    T cells[N];
};
template <class T>
struct Dynamic {
    __device__ operator T*() {
        extern __shared__ int raw[];
        return (T*)raw;
    }
};
extern __shared__ double pool[];
__shared__ int for_all[32];
template <class T>
__global__ void __launch_bounds__(32, 2) mix(T* out) {
    static volatile __shared__ T a[32], b;
    __shared__ Row<T, 32> row;
    __shared__ union {
        int whole;
        float real;
    } either;
    __shared__ alignas(16) float wide[128];
    __shared__ T* pointer;
    T* dynamic = Dynamic<T>();
    const int t = threadIdx.x;
    a[t] = row.cells[t] = dynamic[t] = for_all[t] = t;
    reinterpret_cast<float4*>(wide)[t] = make_float4(t, t, t, t);
    if (t == 0) {
        b = 1;
        either.whole = 2;
        pointer = out;
    }
    __syncthreads();
    const auto from = [=](int i) { return a[i] + row.cells[i] + pool[i] + for_all[i] + wide[4 * i + 3]; };
    switch (t % 2) {
        case 0: {
            __shared__ int inner[32];
            inner[t] = 0;
            break;
        }
        default: break;
    }
    pointer[t] = from(31 - t) + b + either.whole + sizeof wide;
}
int main() {
    double *d, first = 0;
    cudaMalloc(&d, 256);
    mix<<<1, 32, 256>>>(d);
    cudaMemcpy(&first, d, 8, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return first != 5 * 31 + 3 + 512;
}
