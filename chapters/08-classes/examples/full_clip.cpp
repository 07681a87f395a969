#include "full_clip.h"

#include <iostream>
#include <utility>

// @begin copy
Clip::Clip(const Clip& other) : size_(other.size_), samples_(new float[other.size_]) {
    for (std::size_t i = 0; i < size_; ++i) samples_[i] = other.samples_[i];
    std::cout << "copied " << size_ << " samples\n";
}

Clip& Clip::operator=(const Clip& other) {
    if (this == &other) return *this;
    Clip copy(other);
    std::swap(size_, copy.size_);
    std::swap(samples_, copy.samples_);
    return *this;
}  // copy ends here, and frees the old samples
// @end copy

// @begin move
Clip::Clip(Clip&& other) noexcept : size_(other.size_), samples_(other.samples_) {
    other.size_ = 0;
    other.samples_ = nullptr;
}

Clip& Clip::operator=(Clip&& other) noexcept {
    if (this == &other) return *this;
    delete[] samples_;
    size_ = other.size_;
    samples_ = other.samples_;
    other.size_ = 0;
    other.samples_ = nullptr;
    return *this;
}
// @end move
