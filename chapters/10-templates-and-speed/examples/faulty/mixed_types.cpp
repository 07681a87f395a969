#include <vector>

template <typename T>
int count_above(const std::vector<T>& pixels, const T& limit) {
    int count = 0;
    for (const T& pixel : pixels) {
        if (pixel > limit) ++count;
    }
    return count;
}

int main() {
    const std::vector<float> editor = {0.05f, 1.0f, 0.6f, 0.35f};
    return count_above(editor, 0.9);
}
