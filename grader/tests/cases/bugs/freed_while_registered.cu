// expect: use-after-free
int main() {
    float* values = new float[1024];
    cudaHostRegister(values, 1024 * sizeof(float), cudaHostRegisterDefault);
    delete[] values;
    cudaHostUnregister(values);  // <-- here
}
