#pragma once

#include <string>

/// Anything with a name and a colour.
class Shape {
public:
    /// A grey shape named "shape".
    Shape() : name_("shape"), colour_("grey") {}

    /// A shape with this name and colour.
    Shape(const std::string& name, const std::string& colour) : name_(name), colour_(colour) {}

    std::string name() const { return name_; }
    std::string colour() const { return colour_; }

private:
    std::string name_;
    std::string colour_;
};

/// A shape with a width and a height.
class Rectangle : public Shape {
public:
    /// A rectangle named "rectangle".
    Rectangle(const std::string& colour, int width, int height);

    int width() const { return width_; }
    int height() const { return height_; }

protected:
    /// A grey rectangle named "shape", with no size.
    Rectangle() {}

    /// A rectangle that goes by another name.
    Rectangle(const std::string& name, const std::string& colour, int width, int height);

    /// Replaces the width and the height.
    void resize(int width, int height) {
        width_ = width;
        height_ = height;
    }

private:
    int width_ = 0;
    int height_ = 0;
};

/// A rectangle whose width and height are equal.
class Square : public Rectangle {
public:
    /// A square named "square".
    Square(const std::string& colour, int side);

    /// Makes every side longer by `amount`.
    void grow(int amount);
};
