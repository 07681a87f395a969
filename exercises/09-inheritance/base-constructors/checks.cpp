#include <warpwise/checks.h>

#include "base_constructors.h"

using namespace warpwise;

namespace {

/// Reaches the protected constructor, as any derived class may.
class NamedRectangle : public Rectangle {
public:
    NamedRectangle(const std::string& name, const std::string& colour, int width, int height)
        : Rectangle(name, colour, width, height) {}
};

std::string random_colour() {
    return random_choice<std::string>({"red", "blue", "green", "amber", "violet", "pale pink"});
}

void expect_rectangle(const Rectangle& made, const std::string& name, const std::string& colour,
                      int width, int height) {
    expect(made.name() != "shape" || made.colour() != "grey",
           "It is a grey \"shape\", so its Shape part came from the default constructor. Choose "
           "the base's constructor in the initialiser list: the body is too late.");
    expect_equal(made.name(), name, "name()");
    expect_equal(made.colour(), colour, "colour()");
    expect_equal(made.width(), width, "width()");
    expect_equal(made.height(), height, "height()");
}

int longest_side() {
    return static_cast<int>(task_limit("side"));
}

}  // namespace

CORRECTNESS_CHECK("a rectangle has its name, colour and size", 3) {
    for (const int width : {4, 1, 0, random_int(100, 999)}) {
        const std::string colour = random_colour();
        const int height = random_int(5, 99);
        given(text("Rectangle(", show(colour), ", ", width, ", ", height, ")"));
        expect_rectangle(Rectangle(colour, width, height), "rectangle", colour, width, height);
    }
    for (const int side : {0, 7, longest_side()}) {
        given(text("Rectangle(\"red\", ", side, ", ", side, ")"));
        expect_rectangle(Rectangle("red", side, side), "rectangle", "red", side, side);
    }
}

CORRECTNESS_CHECK("a derived class can give a rectangle another name", 2) {
    for (const std::string name : {"door", "banner", "tile"}) {
        const std::string colour = random_colour();
        const int width = random_int(1, 49);
        const int height = random_int(50, 99);
        given(text("a class that starts with Rectangle(", show(name), ", ", show(colour), ", ",
                   width, ", ", height, ")"));
        expect_rectangle(NamedRectangle(name, colour, width, height), name, colour, width, height);
    }
}

CORRECTNESS_CHECK("a square has its name, colour and equal sides", 3) {
    for (const int side : {5, 1, 0, random_int(6, 999), longest_side()}) {
        const std::string colour = random_colour();
        given(text("Square(", show(colour), ", ", side, ")"));
        expect_rectangle(Square(colour, side), "square", colour, side, side);
    }
}

CORRECTNESS_CHECK("a square grows by the amount given, each time", 2) {
    const std::string colour = random_colour();
    int side = random_int(3, 99);
    Square square(colour, side);
    std::string story = text("Square(", show(colour), ", ", side, ")");
    for (const int amount : {2, 0, 1, random_int(3, 99)}) {
        story += text(", then grow(", amount, ")");
        given(story);
        square.grow(amount);
        side += amount;
        expect_rectangle(square, "square", colour, side, side);
    }
    given(text("another square, Square(\"red\", 0), then grow(", longest_side(), ")"));
    Square other("red", 0);
    other.grow(longest_side());
    expect_rectangle(other, "square", "red", longest_side(), longest_side());
}
