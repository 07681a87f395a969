#pragma once

#include <memory>
#include <vector>

struct Shape {
    virtual ~Shape() = 0;
    virtual double area() const noexcept = 0;
    virtual double perimeter() const noexcept = 0;

protected:
    Shape() = default;
};

inline Shape::~Shape() {}

class Circle final : public Shape {
public:
    explicit Circle(double radius) : diameter_(2 * radius) {}

private:
    double area() const noexcept override { return perimeter() * diameter_ / 4; }
    double perimeter() const noexcept override { return 3.14159265 * diameter_; }

    const double diameter_;
};

struct Rectangle final : Shape {
    Rectangle(double w, double h) : width(w), height(h) {}
    double area() const noexcept { return width * height; }
    double perimeter() const noexcept { return width + height + width + height; }

    double width;
    double height;
};

inline double total_area(const std::vector<std::unique_ptr<Shape>>& shapes) {
    double total = 0;
    for (size_t i = shapes.size(); i > 0; --i) total += shapes[i - 1]->area();
    return total;
}
