#pragma once

#include <memory>
#include <vector>

constexpr double pi = 3.141592653589793;

/// Anything with an area and a perimeter.
class Shape {
public:
    // @solution
    virtual ~Shape() = default;

    virtual double area() const = 0;
    virtual double perimeter() const = 0;
    // @starter
    // // TODO: make these two pure virtual.
    // // TODO: make a Shape safe to destroy through a pointer.
    // double area() const { return 0; }
    // double perimeter() const { return 0; }
    // @end
};

/// A circle of a given radius.
class Circle : public Shape {
public:
    // @solution
    explicit Circle(double radius) : radius_(radius) {}

    double area() const override { return pi * radius_ * radius_; }
    double perimeter() const override { return 2 * pi * radius_; }

private:
    double radius_;
    // @starter
    // // TODO: keep the radius, and override area and perimeter.
    // explicit Circle(double radius) {}
    // @end
};

/// A rectangle of a given width and height.
class Rectangle : public Shape {
public:
    // @solution
    Rectangle(double width, double height) : width_(width), height_(height) {}

    double area() const override { return width_ * height_; }
    double perimeter() const override { return 2 * (width_ + height_); }

private:
    double width_;
    double height_;
    // @starter
    // // TODO: keep the width and the height, and override area and perimeter.
    // Rectangle(double width, double height) {}
    // @end
};

/// Returns the sum of the shapes' areas.
inline double total_area(const std::vector<std::unique_ptr<Shape>>& shapes) {
    double total = 0;
    // @solution
    for (const auto& shape : shapes) {
        total += shape->area();
    }
    // @starter
    // // TODO: add the area of each shape to `total`.
    // @end
    return total;
}
