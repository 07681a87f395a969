#include <cstddef>

class Clip {
public:
    explicit Clip(std::size_t size) : samples_(new float[size]()) {}
    ~Clip() { delete[] samples_; }

    // @begin deleted
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    // @end deleted

private:
    float* samples_;
};

int main() {
    Clip a(3);
    Clip b = a;
}
