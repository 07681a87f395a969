#pragma once

#include <memory>
#include <vector>

constexpr double pi = 3.141592653589793;

/// Anything with an area and a perimeter.
class Shape {
public:
    // TODO: make these two pure virtual.
    // TODO: make a Shape safe to destroy through a pointer.
    double area() const { return 0; }
    double perimeter() const { return 0; }
};

/// A circle of a given radius.
class Circle : public Shape {
public:
    // TODO: keep the radius, and override area and perimeter.
    explicit Circle(double radius) {}
};

/// A rectangle of a given width and height.
class Rectangle : public Shape {
public:
    // TODO: keep the width and the height, and override area and perimeter.
    Rectangle(double width, double height) {}
};

/// Returns the sum of the shapes' areas.
inline double total_area(const std::vector<std::unique_ptr<Shape>>& shapes) {
    double total = 0;
    // TODO: add the area of each shape to `total`.
    return total;
}
