#include <cstdio>

int main() {
    std::printf("Hello, %s!\n", "world");
}
