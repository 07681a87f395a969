// expect: wrong-execution-space
__global__ void hello() { printf("hello\n"); }
int main() {
    hello();  // <-- here
}
