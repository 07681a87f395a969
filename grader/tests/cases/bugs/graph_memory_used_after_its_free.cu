// expect: use-after-free
__global__ void fill(int* values) {
    values[threadIdx.x] = 1;  // <-- here
}

int main() {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    int* values = nullptr;
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&values, 32 * sizeof(int), stream);
    cudaFreeAsync(values, stream);
    fill<<<1, 32, 0, stream>>>(values);
    cudaStreamEndCapture(stream, &graph);

    cudaGraphExec_t executable;
    cudaGraphInstantiate(&executable, graph);
    cudaGraphLaunch(executable, stream);
    cudaStreamSynchronize(stream);
}
