#include "base_constructors.h"

Rectangle::Rectangle(const std::string& colour, int width, int height)
    : Rectangle("rectangle", colour, width, height) {}

Rectangle::Rectangle(const std::string& name, const std::string& colour, int width, int height)
    : Shape(name, colour) {
    resize(width, height);
}

Square::Square(const std::string& colour, int side) : Rectangle("square", colour, 0, 0) {
    grow(side);
}

void Square::grow(int amount) {
    const int side = width() + amount;
    resize(side, side);
}
