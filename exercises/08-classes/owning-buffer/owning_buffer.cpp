#include "owning_buffer.h"

#include <utility>

Buffer::Buffer(std::size_t size) {
    // TODO: allocate the elements.
}

Buffer::~Buffer() {
    // TODO: free them.
}

Buffer::Buffer(const Buffer& other) {
    // TODO: copy other's elements into a new array.
}

Buffer& Buffer::operator=(const Buffer& other) {
    // TODO: the same, but this buffer has an array already.
    return *this;
}

Buffer::Buffer(Buffer&& other) noexcept {
    // TODO: take other's array.
}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
    // TODO: the same, but this buffer has an array already.
    return *this;
}

void Buffer::resize(std::size_t size) {
    // TODO: change the size, keeping the elements that fit.
}
