// Captured work runs at each launch of its graph, with the arguments that it was captured with, and not before.
__global__ void add(int* total, int amount) { *total += amount; }

int main() {
    int* total = nullptr;
    cudaStream_t stream;
    cudaMalloc(&total, sizeof(int));
    cudaMemset(total, 0, sizeof(int));
    cudaStreamCreate(&stream);

    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    for (int amount = 1; amount <= 4; ++amount) add<<<1, 1, 0, stream>>>(total, amount);
    cudaStreamEndCapture(stream, &graph);

    cudaGraphExec_t executable;
    cudaGraphInstantiate(&executable, graph);
    cudaGraphDestroy(graph);
    for (int i = 0; i < 3; ++i) cudaGraphLaunch(executable, stream);

    int result = 0;
    cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
    cudaFree(total);
    return result == 30 ? 0 : 1;
}
