#include <charconv>
#include <cstdio>
#include <cstring>

int main(int argc, char* argv[]) {
    if (argc == 1) {
        std::fprintf(stderr, "Give me something to echo.\n");
        return 1;
    }
    int sum = 0;
    for (int i = 1; argv[i] != nullptr; ++i) {
        const char* end = argv[i] + std::strlen(argv[i]);
        int value = 0;
        const auto [stop, error] = std::from_chars(argv[i], end, value);
        if (error == std::errc() && stop == end) {
            std::printf("%d: number %d\n", i, value);
            sum += value;
        } else {
            std::printf("%d: text [%s]\n", i, argv[i]);
        }
    }
    std::printf("sum: %d\n", sum);
}
