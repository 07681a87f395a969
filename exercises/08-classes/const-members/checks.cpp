#include <warpwise/checks.h>

#include <climits>
#include <memory>

#include "const_members.h"

using namespace warpwise;

namespace {

struct Shape {
    int rows;
    int seats;
};

std::vector<Shape> shapes() {
    return {{1, 1},
            {2, 3},
            {3, 2},
            {1, 7},
            {random_int(8, 12), random_int(2, 7)},
            {4, random_int(5, 33)}};
}

std::string describe(Shape shape, const std::string& name = "Lantern") {
    return text("Cinema cinema(", show(name), ", ", shape.rows, ", ", shape.seats, ")");
}

/// On the heap, where reading a member before it is initialised is always noticed.
std::unique_ptr<Cinema> build(Shape shape, const std::string& name = "Lantern") {
    given(describe(shape, name));
    return std::make_unique<Cinema>(name, shape.rows, shape.seats);
}

Shape largest_shape() {
    return {static_cast<int>(task_limit("rows")), static_cast<int>(task_limit("seats_per_row"))};
}

}  // namespace

CORRECTNESS_CHECK("a cinema knows its name, shape and capacity", 4) {
    for (const Shape shape : shapes()) {
        const std::string name = "The " + random_text(random_int(3, 20));
        const auto cinema = build(shape, name);
        expect_equal(cinema->name(), name, "name()");
        expect_equal(cinema->rows(), shape.rows, "rows()");
        expect_equal(cinema->seats_per_row(), shape.seats, "seats_per_row()");
        expect_equal(cinema->capacity(), shape.rows * shape.seats, "capacity()");
    }
}

CORRECTNESS_CHECK("every seat starts free and can be booked once", 4) {
    for (const Shape shape : shapes()) {
        const auto cinema = build(shape);
        int left = shape.rows * shape.seats;
        expect_equal(cinema->free_seats(), left, "free_seats() before any booking");
        for (int seat = 0; seat < shape.seats; ++seat) {
            for (int row = 0; row < shape.rows; ++row) {
                given(
                    text(describe(shape), ", booking every seat, now book(", row, ", ", seat, ")"));
                expect_equal(cinema->book(row, seat), true, "the first booking of this seat");
                expect_equal(cinema->free_seats(), --left, "free_seats() afterwards");
                expect_equal(cinema->book(row, seat), false, "a second booking of this seat");
                expect_equal(cinema->free_seats(), left, "free_seats() after the second booking");
            }
        }
    }
    const Shape shape = largest_shape();
    const auto cinema = build(shape);
    expect_equal(cinema->free_seats(), shape.rows * shape.seats, "free_seats() before any booking");
    for (int row = 0; row < shape.rows; ++row) {
        given(text(describe(shape), ", booking every seat, now those of row ", row));
        for (int seat = 0; seat < shape.seats; ++seat)
            expect_equal(cinema->book(row, seat), true, text("the first booking of seat ", seat));
    }
    expect_equal(cinema->free_seats(), 0, "free_seats() afterwards");
}

CORRECTNESS_CHECK("a seat that does not exist is refused", 2) {
    for (const Shape shape : shapes()) {
        const auto cinema = build(shape);
        for (const auto& [row, seat] :
             {Shape{0, shape.seats}, Shape{shape.rows, 0}, Shape{shape.rows - 1, -1}, Shape{-1, 0},
              Shape{-1, shape.seats}, Shape{random_int(40, 99), random_int(40, 99)},
              Shape{INT_MAX, 1}, Shape{INT_MIN, -1}}) {
            given(text(describe(shape), ", then book(", row, ", ", seat, ")"));
            expect_equal(cinema->book(row, seat), false);
            expect_equal(cinema->free_seats(), shape.rows * shape.seats, "free_seats() afterwards");
        }
    }
}
