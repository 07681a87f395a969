// expect: bad-copy
__constant__ float gain;
int main() {
    const float value = 2;
    return cudaMemcpyToSymbol(&gain, &value, sizeof value);  // <-- here
}
