// expect: check "a rectangle has its name, colour and size"
#include "base_constructors.h"

Rectangle::Rectangle(const std::string& colour, int width, int height)
    : width_(width), height_(height) {
    Shape("rectangle", colour);
}

Rectangle::Rectangle(const std::string& name, const std::string& colour, int width, int height)
    : width_(width), height_(height) {
    Shape(name, colour);
}

Square::Square(const std::string& colour, int side) : Rectangle("square", colour, side, side) {}

void Square::grow(int amount) {
    resize(width() + amount, height() + amount);
}
