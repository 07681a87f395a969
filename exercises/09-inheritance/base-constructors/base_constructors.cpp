#include "base_constructors.h"

// TODO: give each of these three constructors an initialiser list.
Rectangle::Rectangle(const std::string& colour, int width, int height) {}

Rectangle::Rectangle(const std::string& name, const std::string& colour, int width, int height) {}

Square::Square(const std::string& colour, int side) {}

void Square::grow(int amount) {
    // TODO: make the width and the height larger by `amount`.
}
