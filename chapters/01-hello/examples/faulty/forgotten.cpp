#include <cstdio>

int main() {
    std::printf("Pancakes for %d\n");
    return 0;
}
