// expect: check "a shape can be destroyed through a pointer to Shape"
#pragma once

#include <memory>
#include <vector>

constexpr double pi = 3.141592653589793;

/// Anything with an area and a perimeter.
class Shape {
public:
    virtual double area() const = 0;
    virtual double perimeter() const = 0;
};

/// A circle of a given radius.
class Circle : public Shape {
public:
    explicit Circle(double radius) : radius_(radius) {}

    double area() const override { return pi * radius_ * radius_; }
    double perimeter() const override { return 2 * pi * radius_; }

private:
    double radius_;
};

/// A rectangle of a given width and height.
class Rectangle : public Shape {
public:
    Rectangle(double width, double height) : width_(width), height_(height) {}

    double area() const override { return width_ * height_; }
    double perimeter() const override { return 2 * (width_ + height_); }

private:
    double width_;
    double height_;
};

/// Returns the sum of the shapes' areas.
inline double total_area(const std::vector<std::unique_ptr<Shape>>& shapes) {
    double total = 0;
    for (const auto& shape : shapes) {
        total += shape->area();
    }
    return total;
}
