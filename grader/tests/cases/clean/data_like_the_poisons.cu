// Data made of every pattern that unset memory is, or has ever been, filled with: at every length and offset, in
// device, shared and host memory and in locals, beside bytes that really are unset.
#include <cstring>
#include <sstream>
#include <vector>

using Byte = unsigned char;
constexpr int room = 16;

__device__ int weigh(Byte value) { return value * 3; }

__global__ void total(const Byte* in, int first, int count, Byte* copy, int* out) {
    __shared__ Byte staged[room];
    Byte local[room];
    const int t = threadIdx.x;
    staged[t] = in[t];  // the unset ones too
    __syncthreads();
    for (int i = 0; i < room; ++i) local[i] = staged[i];
    const Byte mine = local[t];
    copy[t] = mine;
    if (t >= first && t < first + count) atomicAdd(out, weigh(mine));
}

__global__ void words(unsigned pattern, unsigned* out) {
    __shared__ unsigned one;
    unsigned local;
    local = pattern;
    one = local;
    *out = __shfl_sync(1, one, 0) == pattern;
}

int try_bytes(unsigned pattern, int first, int count) {
    Byte data[room], back[room], *in, *copy;
    Byte* heap = new Byte[room];
    int expected = 0, on_host = 0, on_device, *out;
    for (int i = first; i < first + count; ++i) expected += 3 * (data[i] = heap[i] = pattern >> (i % 4 * 8));
    cudaMalloc(&in, room);
    cudaMalloc(&copy, room);
    cudaMalloc(&out, sizeof(int));
    cudaMemset(out, 0, sizeof(int));
    cudaMemcpy(in, data, room, cudaMemcpyHostToDevice);
    total<<<1, room>>>(in, first, count, copy, out);
    cudaMemcpy(&on_device, out, sizeof(int), cudaMemcpyDeviceToHost);
    cudaMemcpy(back, copy, room, cudaMemcpyDeviceToHost);
    for (int i = first; i < first + count; ++i) on_host += 2 * back[i] + heap[i];
    delete[] heap;
    cudaFree(in);
    cudaFree(copy);
    cudaFree(out);
    return on_device != expected || on_host != expected;
}

int try_word(unsigned pattern) {
    unsigned same, scanned, streamed, raw, *out;
    cudaMalloc(&out, sizeof same);
    words<<<1, 1>>>(pattern, out);
    cudaMemcpy(&same, out, sizeof same, cudaMemcpyDeviceToHost);
    cudaFree(out);
    sscanf(std::to_string(pattern).c_str(), "%u", &scanned);
    std::istringstream(std::to_string(pattern)) >> streamed;
    std::istringstream(std::string((char*)&pattern, 4)).read((char*)&raw, 4);
    return same != 1 || scanned != pattern || streamed != pattern || raw != pattern;
}

int main() {
    int wrong = 0;
    for (const unsigned pattern :
         {0x7FFAF6F9U, 0xFBF7F5FCU, 0xFEFEFEFEU, 0xF8F8F8F8U, 0x7FFA5EEDU, 0xFDFDFDFDU, 0x01010101U}) {
        wrong += try_word(pattern);
        for (int first = 0; first < 4; ++first) {
            for (int count = 1; count <= 9; ++count) wrong += try_bytes(pattern, first, count);
        }
    }
    return wrong;
}
