#include <fstream>
#include <memory>
class Complex {
public:
    __host__ __device__ Complex(float a = 0, float b = 0) : r(a), i{b} {}
    __device__ Complex operator*(const Complex& o) const;
    __device__ Complex& operator+=(Complex o) {
        r += o.r;
        i += o.i;
        return *this;
    }
    __device__ bool operator<(float limit) const noexcept { return r * r + i * i < limit; }
    friend __device__ auto twice(Complex c) -> Complex { return c += c; }

private:
    float r, i;
};
__device__ Complex Complex::operator*(const Complex& o) const { return {r * o.r - i * o.i, i * o.r + r * o.i}; }
enum class Shade : unsigned char { dark = 0, light = 255 };
__global__ void draw(uchar4* pixels, const Complex offset) {
    const int at = blockIdx.x + blockIdx.y * gridDim.x;
    Complex z, c = twice(Complex(blockIdx.x / 8.0f, blockIdx.y / 8.0f));
    c += offset;
    int turns = 0;
    for (; turns < 30 && z < 4; turns++) (z = z * z) += c;
    pixels[at].x = pixels[at].y = pixels[at].z = (unsigned char)(turns == 30 ? Shade::dark : Shade::light);
    pixels[at].w = 255;
}
int main() {
    auto host = std::make_unique<uchar4[]>(64);
    uchar4* raw;
    cudaMalloc(&raw, 256);
    std::unique_ptr<uchar4, decltype(&cudaFree)> d(raw, &cudaFree);
    draw<<<dim3(8, 8), 1>>>(d.get(), Complex(-1, -1));
    cudaMemcpy(host.get(), d.get(), 256, cudaMemcpyDeviceToHost);
    std::ofstream("/dev/null", std::ios::binary).write((const char*)host.get(), 256);
    return host[36].x != 0 || host[0].x != 255;
}
