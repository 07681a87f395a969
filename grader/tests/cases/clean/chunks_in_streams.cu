#include <vector>
__global__ void twice(float* x, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] *= 2;
}
void CUDART_CB first_value(void* data) {
    float* host = static_cast<float*>(data);
    host[0] += 1;
}
int main() {
    constexpr int chunk = 101, chunks = 4;
    std::vector<float> host(chunk * chunks, 3);
    cudaHostRegister(host.data(), host.size() * 4, cudaHostRegisterDefault);
    cudaStream_t streams[2];
    for (auto& stream : streams) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    for (int c = 0; c < chunks; ++c) {
        cudaStream_t stream = streams[c % 2];
        float* d;
        cudaMallocAsync(&d, chunk * 4, stream);
        cudaMemcpyAsync(d, &host[c * chunk], chunk * 4, cudaMemcpyHostToDevice, stream);
        twice<<<2, 64, 0, stream>>>(d, chunk);
        cudaMemcpyAsync(&host[c * chunk], d, chunk * 4, cudaMemcpyDeviceToHost, stream);
        cudaLaunchHostFunc(stream, first_value, &host[c * chunk]);
        cudaFreeAsync(d, stream);
    }
    cudaStreamSynchronize(streams[0]);
    while (cudaStreamQuery(streams[1]) == cudaErrorNotReady) {
    }
    for (auto stream : streams) cudaStreamDestroy(stream);
    cudaHostUnregister(host.data());
    return host[chunk] != 7 || host.back() != 6;
}
