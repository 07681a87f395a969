#include <cstdlib>

int main() {
    constexpr size_t half = 1 << 20;
    char* memory = static_cast<char*>(std::malloc(2 * half));
    int errors = cudaHostRegister(memory, half, 0) + cudaHostRegister(memory + half, half, 0);

    // The second half stays pinned.
    void* mapped = nullptr;
    errors += cudaHostUnregister(memory);
    errors += cudaHostGetDevicePointer(&mapped, memory + half, 0);

    errors += cudaDeviceReset();
    errors += cudaHostRegister(memory + half, half, 0);
    errors += cudaHostUnregister(memory + half);
    std::free(memory);
    return errors == 0 ? 0 : 1;
}
