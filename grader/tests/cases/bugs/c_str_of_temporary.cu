// expect: use-after-free
#include <cstdio>
#include <string>

std::string label(int n) { return "item " + std::to_string(n); }

int main() {
    const char* text = label(7).c_str();    // <-- here
    int wrong = printf("%s\n", text) != 7;  // <-- here
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
