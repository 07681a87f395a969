#pragma once

#include <string>
#include <vector>

#include "shapes.h"

inline std::string label(const Shape& shape) {
    return shape.colour() + " " + shape.name();
}

class Drawing {
public:
    void add_circle(const std::string& colour, double radius) {
        circles_.push_back(Circle(colour, radius));
        note(circles_.back(), true, circles_.size() - 1);
    }

    void add_rectangle(const std::string& colour, double width, double height) {
        rectangles_.push_back(Rectangle(colour, width, height));
        note(rectangles_.back(), false, rectangles_.size() - 1);
    }

    double total_area() const { return total_; }

    const Shape& largest() const {
        if (best_is_circle_) return circles_[best_index_];
        return rectangles_[best_index_];
    }

private:
    void note(const Shape& shape, bool is_circle, size_t index) {
        total_ += shape.area();
        if (shape.area() > best_area_) {
            best_area_ = shape.area();
            best_is_circle_ = is_circle;
            best_index_ = index;
        }
    }

    std::vector<Circle> circles_;
    std::vector<Rectangle> rectangles_;
    double total_ = 0;
    double best_area_ = -1;
    bool best_is_circle_ = false;
    size_t best_index_ = 0;
};
