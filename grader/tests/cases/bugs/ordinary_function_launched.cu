// expect: wrong-execution-space
#include <cstdio>

void hello() { printf("hello\n"); }
int main() {
    hello<<<1, 1>>>();  // <-- here
}
