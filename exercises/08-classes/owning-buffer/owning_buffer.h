#pragma once

#include <cstddef>

/// An array of int on the heap, which is freed when its owner ends.
class Buffer {
public:
    /// Makes `size` elements, all 0.
    explicit Buffer(std::size_t size);
    ~Buffer();

    /// A copy has the same values in an array of its own.
    Buffer(const Buffer& other);
    Buffer& operator=(const Buffer& other);

    /// A move takes the array of `other`, and leaves `other` with size 0.
    Buffer(Buffer&& other) noexcept;
    Buffer& operator=(Buffer&& other) noexcept;

    /// Changes the size, keeping the elements that fit. Any new ones are 0.
    void resize(std::size_t size);

    std::size_t size() const { return size_; }
    const int* data() const { return data_; }
    int& operator[](std::size_t i) { return data_[i]; }
    int operator[](std::size_t i) const { return data_[i]; }

private:
    std::size_t size_ = 0;
    int* data_ = nullptr;
};
