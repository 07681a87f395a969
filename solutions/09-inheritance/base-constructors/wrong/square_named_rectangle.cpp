// expect: check "a square has its name, colour and equal sides"
#include "base_constructors.h"

Rectangle::Rectangle(const std::string& colour, int width, int height)
    : Shape("rectangle", colour), width_(width), height_(height) {}

Rectangle::Rectangle(const std::string& name, const std::string& colour, int width, int height)
    : Shape(name, colour), width_(width), height_(height) {}

Square::Square(const std::string& colour, int side) : Rectangle(colour, side, side) {}

void Square::grow(int amount) {
    resize(width() + amount, height() + amount);
}
