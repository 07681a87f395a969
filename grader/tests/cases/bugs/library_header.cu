// expect: unsupported
#include <cublas_v2.h>  // <-- here
int main() {}
