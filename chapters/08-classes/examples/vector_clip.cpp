#include <cstddef>
#include <iostream>
#include <vector>

// @begin class
class Clip {
public:
    explicit Clip(std::size_t size) : samples_(size) {}

    std::size_t size() const { return samples_.size(); }
    float& operator[](std::size_t i) { return samples_[i]; }
    float operator[](std::size_t i) const { return samples_[i]; }

private:
    std::vector<float> samples_;
};
// @end class

int main() {
    Clip a(8000);
    Clip b = a;
    b[0] = 0.5f;
    std::cout << a[0] << ' ' << b[0] << '\n';
}
