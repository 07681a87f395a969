#pragma once

#include <memory>
#include <utility>

#include "desk.h"

/// A locker that is rented for as long as this object exists.
class Locker {
public:
    Locker() : number_(rent_locker()) {}
    // TODO: return the locker at the end, and forbid both kinds of copying.

    int number() const { return number_; }

private:
    int number_;
};

/// Someone who holds one locker or none.
class Visitor {
public:
    // TODO: finish these four.
    int locker_number() const { return 0; }
    void rent() {}
    void leave() {}
    void give_to(Visitor& other) {}

private:
    std::unique_ptr<Locker> locker_;
};
