// expect: unsupported
__global__ void gather(cudaTextureObject_t texture, float4* out) {
    *out = tex2Dgather<float4>(texture, 0, 0);  // <-- here
}

int main() { gather<<<1, 1>>>(0, nullptr); }
