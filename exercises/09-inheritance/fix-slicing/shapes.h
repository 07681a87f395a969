#pragma once

#include <string>

/// A coloured mark with no area, and the base of every other shape.
class Shape {
public:
    explicit Shape(const std::string& colour) : colour_(colour) {}
    virtual ~Shape() = default;

    std::string colour() const { return colour_; }
    virtual std::string name() const { return "shape"; }
    virtual double area() const { return 0; }

private:
    std::string colour_;
};

/// A circle of a given radius.
class Circle : public Shape {
public:
    Circle(const std::string& colour, double radius) : Shape(colour), radius_(radius) {}

    std::string name() const override { return "circle"; }
    double area() const override { return 3.141592653589793 * radius_ * radius_; }

private:
    double radius_;
};

/// A rectangle of a given width and height.
class Rectangle : public Shape {
public:
    Rectangle(const std::string& colour, double width, double height)
        : Shape(colour), width_(width), height_(height) {}

    std::string name() const override { return "rectangle"; }
    double area() const override { return width_ * height_; }

private:
    double width_;
    double height_;
};
