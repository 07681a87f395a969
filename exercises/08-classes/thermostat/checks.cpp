#include <warpwise/checks.h>

#include <climits>

#include "thermostat.h"

using namespace warpwise;

// The checks are templates so that a missing part of the interface gives a message, not a compile error.
namespace {

template <class T>
T standard() {
    if constexpr (std::is_default_constructible_v<T>) {
        return T();
    } else {
        fail(
            "`Thermostat hall;` does not compile. A class with a constructor of its own no longer "
            "gets the one without arguments for free: add it, in the public part.");
    }
}

template <class T>
T starting_at(int degrees) {
    if constexpr (std::is_constructible_v<T, int> && !std::is_aggregate_v<T>) {
        return T(degrees);
    } else {
        fail("Thermostat has no public constructor that takes an int.");
    }
}

template <class T>
void expect_const_members() {
    expect(
        requires(const T& hall) { hall.target(); },
        "target() cannot be called on a const Thermostat. Write `const` after its parameters.");
    expect(
        requires(const T& hall) { hall.is_heating(1.0); },
        "is_heating() cannot be called on a const Thermostat. Write `const` after its parameters.");
}

struct Namesake {
    int target_;
};

/// In a class with both bases, the name `target_` is ambiguous if T has one too, private or not.
template <class T>
struct Both : T, Namesake {};

template <class T>
void expect_name_kept() {
    if constexpr (!std::is_final_v<T>) {
        expect(
            !requires(Both<T> & both) { both.target_; },
            "Thermostat has no member called target_. Keep that name, and put it after "
            "`private:`.");
    }
}

template <class T>
void expect_hidden_target() {
    expect(
        !requires(T & hall) { hall.target_; },
        "Any code can write `hall.target_ = 99;`. Put the member after `private:`.");
    expect(
        !requires(T & hall) { hall.target() = 99; },
        "Any code can write `hall.target() = 99;`. Return the value, not a reference to it.");
}

}  // namespace

CORRECTNESS_CHECK("a thermostat made without a number starts at 20", 1) {
    given("Thermostat hall");
    expect_equal(standard<Thermostat>().target(), 20, "hall.target()");
}

CORRECTNESS_CHECK("the constructor brings its number into range", 2) {
    for (const int degrees : {random_int(6, 19), 5, 30, 4, 31, 0, random_int(-99, -1),
                              random_int(32, 999), INT_MIN, INT_MAX}) {
        given(text("Thermostat hall(", degrees, ")"));
        const int nearest = degrees < 5 ? 5 : degrees > 30 ? 30 : degrees;
        expect_equal(starting_at<Thermostat>(degrees).target(), nearest, "hall.target()");
    }
}

CORRECTNESS_CHECK("set_target accepts 5 to 30 and refuses the rest", 3) {
    auto hall = standard<Thermostat>();
    auto attic = standard<Thermostat>();
    int target = 20;
    for (const int degrees : {random_int(6, 19), 31, 4, 5, 5, random_int(32, 999), 30,
                              random_int(-99, 0), random_int(21, 29), INT_MIN, INT_MAX}) {
        given(text("hall.set_target(", degrees, ") when the target is ", target));
        const bool allowed = degrees >= 5 && degrees <= 30;
        expect_equal(hall.set_target(degrees), allowed);
        if (allowed) target = degrees;
        expect_equal(hall.target(), target, "the target afterwards");
        expect_equal(attic.target(), 20, "the target of another thermostat");
    }
}

CORRECTNESS_CHECK("the heating is on only below the target", 2) {
    auto hall = standard<Thermostat>();
    for (const int target : {20, random_int(5, 19), random_int(21, 30)}) {
        hall.set_target(target);
        for (const double gap : {-30.0, -1.0, -0.25, -0.001, 0.0, 0.25, 8.0}) {
            given(text("hall.is_heating(", target + gap, ") after hall.set_target(", target, ")"));
            expect_equal(hall.is_heating(target + gap), gap < 0);
        }
    }
}

CORRECTNESS_CHECK("a const thermostat can be read", 1) {
    expect_const_members<Thermostat>();
}

CORRECTNESS_CHECK("a number does not turn into a thermostat unasked", 1) {
    starting_at<Thermostat>(18);
    expect(!std::is_convertible_v<int, Thermostat>,
           "`Thermostat hall = 18;` compiles. Mark the constructor `explicit`.");
}

CORRECTNESS_CHECK("the target cannot be changed from outside", 1) {
    expect_hidden_target<Thermostat>();
    expect_name_kept<Thermostat>();
}
