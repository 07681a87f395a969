#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shapes.h"

// @starter
// // TODO: find each place in this file where a shape is sliced, and keep the shape whole.
//
// @end
/// Returns the shape's colour and name, as in "red circle".
// @solution
inline std::string label(const Shape& shape) {
    return shape.colour() + " " + shape.name();
}
// @starter
// inline std::string label(Shape shape) {
//     return shape.colour() + " " + shape.name();
// }
// @end

/// A collection of shapes.
class Drawing {
public:
    // @solution
    void add_circle(const std::string& colour, double radius) {
        shapes_.push_back(std::make_unique<Circle>(colour, radius));
    }

    void add_rectangle(const std::string& colour, double width, double height) {
        shapes_.push_back(std::make_unique<Rectangle>(colour, width, height));
    }

    /// Returns the sum of the shapes' areas.
    double total_area() const {
        double total = 0;
        for (const auto& shape : shapes_) {
            total += shape->area();
        }
        return total;
    }

    /// Returns the first of the shapes with the greatest area.
    /// The drawing must not be empty.
    const Shape& largest() const {
        const Shape* best = shapes_[0].get();
        for (const auto& shape : shapes_) {
            if (shape->area() > best->area()) best = shape.get();
        }
        return *best;
    }
    // @starter
    // void add_circle(const std::string& colour, double radius) {
    //     shapes_.push_back(Circle(colour, radius));
    // }
    //
    // void add_rectangle(const std::string& colour, double width, double height) {
    //     shapes_.push_back(Rectangle(colour, width, height));
    // }
    //
    // /// Returns the sum of the shapes' areas.
    // double total_area() const {
    //     double total = 0;
    //     for (const auto& shape : shapes_) {
    //         total += shape.area();
    //     }
    //     return total;
    // }
    //
    // /// Returns the first of the shapes with the greatest area.
    // /// The drawing must not be empty.
    // Shape largest() const {
    //     Shape best = shapes_[0];
    //     for (const auto& shape : shapes_) {
    //         if (shape.area() > best.area()) best = shape;
    //     }
    //     return best;
    // }
    // @end

private:
    // @solution
    std::vector<std::unique_ptr<Shape>> shapes_;
    // @starter
    // std::vector<Shape> shapes_;
    // @end
};
