// expect: misaligned-access
__global__ void paint(cudaSurfaceObject_t surface) {
    surf2Dwrite(1.0f, surface, threadIdx.x, 0);  // <-- here
}

int main() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource{};
    cudaMallocArray(&resource.res.array.array, &format, 8, 4, cudaArraySurfaceLoadStore);
    cudaSurfaceObject_t surface = 0;
    cudaCreateSurfaceObject(&surface, &resource);
    paint<<<1, 8>>>(surface);
    cudaFreeArray(resource.res.array.array);
}
