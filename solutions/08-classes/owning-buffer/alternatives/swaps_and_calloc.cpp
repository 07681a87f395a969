#include <cstdlib>
#include <utility>

#include "owning_buffer.h"

Buffer::Buffer(std::size_t size) {
    size_ = size;
    if (size > 0) data_ = static_cast<int*>(std::calloc(size, sizeof(int)));
}

Buffer::~Buffer() {
    std::free(data_);
}

Buffer::Buffer(const Buffer& other) {
    *this = other;
}

Buffer& Buffer::operator=(const Buffer& other) {
    if (this == &other) return *this;
    resize(other.size_);
    for (std::size_t i = 0; i < size_; ++i) data_[i] = other[i];
    return *this;
}

Buffer::Buffer(Buffer&& other) noexcept {
    std::swap(size_, other.size_);
    std::swap(data_, other.data_);
}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
    std::swap(data_, other.data_);
    size_ = other.size_;
    other.size_ = 0;
    return *this;
}

void Buffer::resize(std::size_t size) {
    if (size > size_) {
        Buffer larger(size);
        for (std::size_t i = 0; i < size_; ++i) larger[i] = data_[i];
        std::swap(data_, larger.data_);
    }
    size_ = size;
}
