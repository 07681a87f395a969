#pragma once

#include <cstddef>

// @begin class
class Clip {
public:
    explicit Clip(std::size_t size) : size_(size), samples_(new float[size]()) {}
    ~Clip() { delete[] samples_; }

    Clip(const Clip& other);                 // copy constructor
    Clip& operator=(const Clip& other);      // copy assignment
    Clip(Clip&& other) noexcept;             // move constructor
    Clip& operator=(Clip&& other) noexcept;  // move assignment

    std::size_t size() const { return size_; }
    float& operator[](std::size_t i) { return samples_[i]; }
    float operator[](std::size_t i) const { return samples_[i]; }

private:
    std::size_t size_;
    float* samples_;
};
// @end class
