#include <vector>
struct Padded {
    char tag;
    double value;
    short unused;
};
__global__ void invert(uchar3* pixels, unsigned char* grey, Padded* records) {
    const uchar3 p = pixels[threadIdx.x];
    grey[threadIdx.x] = (p.x + p.y + p.z) / 3;
    pixels[threadIdx.x] = make_uchar3(255 - p.x, p.y, p.z);
    Padded record;
    record.tag = 'a';
    record.value = threadIdx.x;
    records[threadIdx.x] = record;
    records[threadIdx.x + 37] = records[threadIdx.x];
}
int main() {
    uchar3* pixels;
    unsigned char* grey;
    Padded* records;
    cudaMalloc(&pixels, 37 * 3);
    cudaMalloc(&grey, 37);
    cudaMalloc(&records, 100 * sizeof(Padded));
    cudaMemset(pixels, 254, 37 * 3);
    invert<<<1, 37>>>(pixels, grey, records);
    std::vector<Padded> host(100);
    unsigned char last;
    cudaMemcpy(host.data(), records, 100 * sizeof(Padded), cudaMemcpyDeviceToHost);
    cudaMemcpy(&last, grey + 36, 1, cudaMemcpyDeviceToHost);
    const std::vector<Padded> copy = host;
    cudaFree(pixels);
    cudaFree(grey);
    cudaFree(records);
    return last != 254 || copy[73].value != 36;
}
