#include <vector>

template <typename T>
int count_above(const std::vector<T>& pixels, const T& limit) {
    int count = 0;
    for (const T& pixel : pixels) {
        if (pixel > limit) ++count;
    }
    return count;
}

struct Colour {
    int red, green, blue;
};

int main() {
    const std::vector<Colour> photo = {{255, 0, 0}, {20, 20, 90}};
    return count_above(photo, Colour{230, 230, 230});
}
