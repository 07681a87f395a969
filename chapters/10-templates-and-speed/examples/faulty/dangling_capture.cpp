#include <iostream>

// @begin dangling
auto brighter_than(int limit) {
    return [&limit](int pixel) { return pixel > limit; };
}

int main() {
    const auto too_bright = brighter_than(230);
    std::cout << too_bright(255) << "\n";
}
// @end dangling
