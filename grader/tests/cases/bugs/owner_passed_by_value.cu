// expect: invalid-free
struct Owner {
    int* data;
    Owner() { cudaMalloc(&data, 128); }
    ~Owner() { cudaFree(data); }  // <-- here
};
__global__ void fill(Owner owner) { owner.data[threadIdx.x] = 0; }
int main() {
    Owner owner;
    fill<<<1, 32>>>(owner);
    return cudaDeviceSynchronize();
}
