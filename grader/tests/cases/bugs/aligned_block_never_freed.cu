// expect: leak
#include <cstdlib>

int main() {
    void* block = std::aligned_alloc(4096, 8192);  // <-- here
    cudaHostRegister(block, 8192, cudaHostRegisterDefault);
    cudaHostUnregister(block);
}
