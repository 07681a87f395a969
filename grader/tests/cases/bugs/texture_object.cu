// expect: unsupported
__global__ void sample(cudaTextureObject_t texture, float* out) { *out = tex1Dfetch<float>(texture, 0); }  // <-- here
int main() {}
