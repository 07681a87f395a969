struct Settings {
    int count;
    float* out;
    double scale;
    char label[6];
};
__constant__ Settings settings;
__device__ float* where;
__global__ void fill() {
    if (threadIdx.x < settings.count) settings.out[threadIdx.x] = settings.scale * settings.label[1] + *where;
}
int main() {
    Settings host;
    float result;
    host.count = 3;
    host.scale = 2;
    strcpy(host.label, "ab");
    cudaMalloc(&host.out, 16);
    float* last = host.out + 3;
    cudaMemset(last, 0, 4);
    cudaMemcpyToSymbol(settings, &host, sizeof host);
    cudaMemcpyToSymbolAsync(where, &last, sizeof last);
    fill<<<1, 8>>>();
    cudaMemcpy(&result, host.out + 2, 4, cudaMemcpyDeviceToHost);
    cudaFree(host.out);
    return result != 2 * 'b';
}
