#include <warpwise/checks.h>

#include <utility>

#include "desk.h"
#include "unique_owner.h"

using namespace warpwise;

namespace {

using Numbers = std::vector<int>;

Numbers out;
int newest = 0;

/// Kept for later, since a destructor is no place to fail a check.
std::string complaint;

void expect_out(const Numbers& expected) {
    expect(complaint.empty(), complaint);
    expect_equal(out, expected, "the list of lockers that the desk has not had back");
}

/// Has the visitor rent a locker, and returns its number.
int rent(Visitor& visitor) {
    const int before = newest;
    visitor.rent();
    expect(newest != before, "rent() did not rent a locker for a visitor who had none.");
    expect_equal(visitor.locker_number(), newest, "locker_number() after rent()");
    return newest;
}

void expect_holders(Visitor& a, int of_a, Visitor& b, int of_b) {
    expect_equal(a.locker_number(), of_a, "a.locker_number()");
    expect_equal(b.locker_number(), of_b, "b.locker_number()");
}

/// A Locker need not be movable, but one that is must still be returned once.
template <class T>
void expect_sound_locker_moves() {
    if constexpr (std::is_move_constructible_v<T>) {
        given("Locker b = std::move(a), and then both end");
        {
            T a;
            const T b(std::move(a));
        }
        expect_out({});
    }
    if constexpr (std::is_move_assignable_v<T>) {
        given("b = std::move(a) for two Lockers, and then both end");
        {
            T a;
            T b;
            b = std::move(a);
        }
        expect_out({});
    }
}

template <class T>
void expect_visitor_moves() {
    if constexpr (std::is_move_constructible_v<T> && std::is_move_assignable_v<T>) {
        given("a rents, then Visitor b = std::move(a)");
        T a;
        const int number = rent(a);
        T b(std::move(a));
        expect_holders(a, 0, b, number);  // NOLINT(bugprone-use-after-move): a must have none.
        expect_out({number});
        given("b and c each have a locker, then c = std::move(b)");
        T c;
        rent(c);
        c = std::move(b);
        expect_equal(c.locker_number(), number, "c.locker_number()");

        given("c has a locker and d has none, then c = std::move(d)");
        T d;
        c = std::move(d);
        expect_equal(c.locker_number(), 0, "c.locker_number()");
    } else {
        fail(
            "A Visitor cannot be moved. Declaring a destructor or a copy function, even a deleted "
            "one, stops the compiler from writing the moves. The unique_ptr makes them "
            "unnecessary.");
    }
}

}  // namespace

int rent_locker() {
    newest += random_int(1, 30);
    out.push_back(newest);
    return newest;
}

void return_locker(int number) {
    if (std::erase(out, number) == 0 && complaint.empty()) {
        complaint =
            text("Locker ", number, " was returned when it was not rented out. Each number ",
                 "must go back once, and ending a Locker already does that.");
    }
}

CORRECTNESS_CHECK("a locker is returned when it ends", 2) {
    {
        given("one Locker");
        Locker a;
        expect_out({a.number()});
        {
            given("one Locker, and another in an inner block");
            Locker b;
            expect_out({a.number(), b.number()});
        }
        given("two lockers, one of which has reached the end of its block");
        expect_out({a.number()});
    }
    given("two lockers, both of which have ended");
    expect_out({});
}

CORRECTNESS_CHECK("a locker cannot be copied", 2) {
    expect(!std::is_constructible_v<Locker, Locker&>,
           "`Locker b = a;` compiles, and both would return the same number. Delete the copy "
           "constructor.");
    expect(!std::is_assignable_v<Locker&, Locker&>,
           "`b = a;` compiles, which would lose one number and return the other twice. Delete the "
           "copy assignment operator as well.");
    expect_sound_locker_moves<Locker>();
}

CORRECTNESS_CHECK("a visitor holds one locker until leaving or ending", 3) {
    {
        given("a new visitor");
        Visitor a;
        expect_equal(a.locker_number(), 0, "locker_number()");
        expect_out({});
        given("a.rent()");
        const int number = rent(a);
        expect_out({number});
        given("a.rent() twice");
        a.rent();
        expect(newest == number, "A visitor who had a locker rented another from the desk.");
        expect_equal(a.locker_number(), number, "locker_number()");
        for (const char* steps : {"a.rent(), then a.leave()", "a.leave() with no locker"}) {
            given(steps);
            a.leave();
            expect_equal(a.locker_number(), 0, "locker_number()");
            expect_out({});
        }
        given("a visitor who rents again, and ends without leaving");
        rent(a);
    }
    expect_out({});
}

CORRECTNESS_CHECK("giving a locker away leaves it with one owner", 3) {
    {
        Visitor a;
        Visitor b;
        given("a.give_to(b), when neither has a locker");
        a.give_to(b);
        expect_holders(a, 0, b, 0);

        given("a.give_to(b), when only a has a locker");
        const int first = rent(a);
        a.give_to(b);
        expect_holders(a, 0, b, first);
        expect_out({first});
        given("a.give_to(b), when both have a locker");
        const int second = rent(a);
        a.give_to(b);
        expect_holders(a, 0, b, second);
        expect_out({second});
        given("a.give_to(b), when only b has a locker");
        a.give_to(b);
        expect_holders(a, 0, b, second);
        given("b.give_to(b), when b has a locker");
        b.give_to(b);
        expect_holders(a, 0, b, second);
        expect_out({second});
    }
    given("both visitors have ended");
    expect_out({});
}

CORRECTNESS_CHECK("a visitor can be moved but not copied", 1) {
    expect(!std::is_copy_constructible_v<Visitor> && !std::is_copy_assignable_v<Visitor>,
           "A Visitor can be copied, so two could hold one locker. Keep it in a std::unique_ptr.");
    expect_visitor_moves<Visitor>();
    given("visitors who were moved, all of whom have ended");
    expect_out({});
}
