// expect: unsupported
#include <cublas_v2.h>
int main() {
    cublasHandle_t handle;  // <-- here
    return cublasCreate(&handle);
}
