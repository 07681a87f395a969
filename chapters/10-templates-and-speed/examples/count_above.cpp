#include <iostream>
#include <vector>

// @begin template
template <typename T>
int count_above(const std::vector<T>& pixels, const T& limit) {
    int count = 0;
    for (const T& pixel : pixels) {
        if (pixel > limit) ++count;
    }
    return count;
}
// @end template

// @begin main
int main() {
    const std::vector<int> camera = {12, 255, 240, 90, 251};
    const std::vector<float> editor = {0.05f, 1.0f, 0.6f, 0.35f};
    std::cout << count_above(camera, 230) << " too bright\n";
    std::cout << count_above(editor, 0.9f) << " too bright\n";
}
// @end main
