// expect: wrong-execution-space
void hello() { printf("hello\n"); }
int main() {
    hello<<<1, 1>>>();  // <-- here
}
