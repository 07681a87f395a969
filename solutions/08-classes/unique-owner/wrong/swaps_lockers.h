// expect: check "giving a locker away leaves it with one owner"
#pragma once

#include <memory>
#include <utility>

#include "desk.h"

/// A locker that is rented for as long as this object exists.
class Locker {
public:
    Locker() : number_(rent_locker()) {}
    ~Locker() { return_locker(number_); }

    Locker(const Locker&) = delete;
    Locker& operator=(const Locker&) = delete;

    int number() const { return number_; }

private:
    int number_;
};

/// Someone who holds one locker or none.
class Visitor {
public:
    int locker_number() const { return locker_ ? locker_->number() : 0; }

    void rent() {
        if (!locker_) locker_ = std::make_unique<Locker>();
    }

    void leave() { locker_.reset(); }

    void give_to(Visitor& other) {
        if (locker_ && this != &other) std::swap(locker_, other.locker_);
    }

private:
    std::unique_ptr<Locker> locker_;
};
