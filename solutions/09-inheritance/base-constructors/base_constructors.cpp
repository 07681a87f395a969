#include "base_constructors.h"

// @solution
Rectangle::Rectangle(const std::string& colour, int width, int height)
    : Shape("rectangle", colour), width_(width), height_(height) {}

Rectangle::Rectangle(const std::string& name, const std::string& colour, int width, int height)
    : Shape(name, colour), width_(width), height_(height) {}

Square::Square(const std::string& colour, int side) : Rectangle("square", colour, side, side) {}
// @starter
// // TODO: give each of these three constructors an initialiser list.
// Rectangle::Rectangle(const std::string& colour, int width, int height) {}
//
// Rectangle::Rectangle(const std::string& name, const std::string& colour, int width, int height) {}
//
// Square::Square(const std::string& colour, int side) {}
// @end

void Square::grow(int amount) {
    // @solution
    resize(width() + amount, height() + amount);
    // @starter
    // // TODO: make the width and the height larger by `amount`.
    // @end
}
