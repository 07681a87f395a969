// clang-format off
#include <cstdio>
#include <type_traits>

template <typename T, int N> struct Pack { T v[N]; };
template <typename P> struct Box { P inner; };
template <typename T> constexpr T roundUp(T a, T b) { return (a + b - 1) / b; }

template <typename B>
__global__ void fill(B *boxes, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) boxes[i].inner = {{i, 2 * i}};
}

template <bool Add, typename B>
__global__ void combine(B *boxes, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    if constexpr (Add) boxes[i].inner.v[0] += boxes[i].inner.v[1];
    else boxes[i].inner.v[1] *= 5;
}

int main() {
    const int n = 128;
    Box<Pack<int, 2>> boxes[n] = {}, *d_boxes;
    cudaMalloc(&d_boxes, sizeof(boxes));
    fill<Box<Pack<int, 2>>><<<n >> 5, 1 << 5>>>(d_boxes, n);
    combine<(n > 64), Box<Pack<int, 2> > ><<<roundUp<int>(n, 48), 48>>>(d_boxes, n);
    combine<false><<<1, std::integral_constant<int, n>::value>>>(d_boxes, n);
    cudaMemcpy(boxes, d_boxes, sizeof(boxes), cudaMemcpyDeviceToHost);
    cudaFree(d_boxes);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (boxes[i].inner.v[0] != 3 * i || boxes[i].inner.v[1] != 10 * i) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
