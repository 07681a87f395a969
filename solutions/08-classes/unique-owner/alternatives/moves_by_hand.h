#pragma once

#include <utility>
#include <vector>

#include "desk.h"

class Locker {
public:
    Locker() : number_(rent_locker()) {}
    ~Locker() {
        if (number_ != 0) return_locker(number_);
    }
    Locker(Locker&& other) noexcept { std::swap(number_, other.number_); }
    Locker& operator=(Locker&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    int number() const { return number_; }

private:
    int number_ = 0;
};

class Visitor {
public:
    Visitor() = default;
    Visitor(Visitor&&) = default;
    Visitor& operator=(Visitor&&) = default;

    int locker_number() const { return held_.empty() ? 0 : held_[0].number(); }
    void rent() { held_.resize(1); }
    void leave() { held_.clear(); }
    void give_to(Visitor& other) {
        if (held_.empty() || &other == this) return;
        other.leave();
        std::swap(held_, other.held_);
    }

private:
    std::vector<Locker> held_;
};
