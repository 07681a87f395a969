// expect: check "a move hands over the array and leaves the source empty"
#include "owning_buffer.h"

#include <utility>

Buffer::Buffer(std::size_t size) : size_(size), data_(new int[size]()) {}

Buffer::~Buffer() {
    delete[] data_;
}

Buffer::Buffer(const Buffer& other) : size_(other.size_), data_(new int[other.size_]) {
    for (std::size_t i = 0; i < size_; ++i) data_[i] = other.data_[i];
}

Buffer& Buffer::operator=(const Buffer& other) {
    if (this != &other) *this = Buffer(other);
    return *this;
}

Buffer::Buffer(Buffer&& other) noexcept : size_(other.size_), data_(other.data_) {
    other.size_ = 0;
}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
    if (this == &other) return *this;
    delete[] data_;
    size_ = other.size_;
    data_ = other.data_;
    other.size_ = 0;
    other.data_ = nullptr;
    return *this;
}

void Buffer::resize(std::size_t size) {
    Buffer resized(size);
    for (std::size_t i = 0; i < size && i < size_; ++i) resized[i] = data_[i];
    *this = std::move(resized);
}
