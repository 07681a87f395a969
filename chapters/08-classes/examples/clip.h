#pragma once

#include <cstddef>
#include <iostream>
#include <string>

// @begin outline
class Clip {
public:
    Clip(const std::string& name, std::size_t size)
        : name_(name), size_(size), samples_(new float[size]()) {
        std::cout << "make " << name_ << '\n';
    }

    ~Clip() {
        std::cout << "free " << name_ << '\n';
        delete[] samples_;
    }
    // @end outline

    // @begin interface
    std::size_t size() const { return size_; }
    float volume() const { return volume_; }

    bool set_volume(float volume) {
        const bool allowed = volume >= 0.0f && volume <= 1.0f;
        if (allowed) volume_ = volume;
        return allowed;
    }

    float& operator[](std::size_t i) { return samples_[i]; }
    float operator[](std::size_t i) const { return samples_[i]; }

private:
    std::string name_;
    std::size_t size_;
    float* samples_;
    float volume_ = 1.0f;
};
// @end interface
