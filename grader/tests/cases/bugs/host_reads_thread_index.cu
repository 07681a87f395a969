// expect: wrong-execution-space
int main() {
    return threadIdx.x;  // <-- here
}
