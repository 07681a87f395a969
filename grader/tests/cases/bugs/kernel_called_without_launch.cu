// expect: wrong-execution-space
#include <cstdio>

__global__ void hello() { printf("hello\n"); }
int main() {
    hello();  // <-- here
}
