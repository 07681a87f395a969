#include <warpwise/checks.h>

#include <memory>
#include <type_traits>

#include "virtual_shapes.h"

using namespace warpwise;

namespace {

constexpr double true_pi = 3.141592653589793;
constexpr Tolerance tolerance{.relative = 1e-5, .absolute = 1e-9};

// These leave out `override` so that they build on an unfinished Shape, and say `noexcept` so that
// they build on a Shape that does.
// NOLINTBEGIN(modernize-use-override)
struct OnlyArea : Shape {
    double area() const noexcept { return 0; }
};

struct OnlyPerimeter : Shape {
    double perimeter() const noexcept { return 0; }
};

struct Triangle : Shape {
    explicit Triangle(double area) : covered(area) {}
    double area() const noexcept { return covered; }
    double perimeter() const noexcept { return 5 * covered; }
    double covered;
};
// NOLINTEND(modernize-use-override)

template <class T>
constexpr bool is_measurable = requires(const T& shape) {
    shape.area();
    shape.perimeter();
};

void expect_const_interface() {
    expect(is_measurable<Shape>,
           "area() and perimeter() cannot both be called on a const Shape&. Keep them public and "
           "const.");
}

void expect_virtual_destructor() {
    expect(std::has_virtual_destructor_v<Shape>,
           "Shape's destructor is not virtual, so a std::unique_ptr<Shape> would not destroy the "
           "whole of a Circle. Give Shape a virtual destructor.");
}

/// Makes a `Kind`, or fails the check with the reason that it cannot serve as a Shape.
template <class Kind, class... Sizes>
std::unique_ptr<Kind> make(const std::string& name, Sizes... sizes) {
    expect_const_interface();
    if constexpr (!std::is_convertible_v<Kind*, Shape*>) {
        fail(name + " cannot be used as a Shape. Derive it with `: public Shape`.");
    } else if constexpr (std::is_abstract_v<Kind> && std::is_same_v<Kind, Triangle>) {
        fail(
            "A Triangle with only area() and perimeter() is still abstract. Shape must have no "
            "other pure virtual functions.");
    } else if constexpr (std::is_abstract_v<Kind>) {
        fail(name +
             " is still abstract. It must override both area() and perimeter(), and a "
             "function without `const` does not match.");
    } else {
        return std::make_unique<Kind>(sizes...);
    }
}

template <class Kind, class Base = Shape>
void expect_measures(const std::unique_ptr<Kind>& made, double area, double perimeter) {
    if constexpr (is_measurable<Base> && std::is_convertible_v<Kind*, Base*>) {
        expect(std::is_polymorphic_v<Base>,
               "Shape has no virtual functions, so a call through a const Shape& always runs "
               "Shape's own version.");
        const Base& shape = *made;
        expect_close(shape.area(), area, tolerance, "area(), called through a const Shape&");
        expect_close(shape.perimeter(), perimeter, tolerance,
                     "perimeter(), called through a const Shape&");
    }
}

/// A list of shapes, with what is in it and what its total should be.
struct List {
    std::vector<std::unique_ptr<Shape>> shapes;
    std::string contents;
    double area = 0;

    template <class Kind>
    void add(std::unique_ptr<Kind> made, const std::string& description, double its_area) {
        if constexpr (std::is_convertible_v<Kind*, Shape*>) shapes.push_back(std::move(made));
        contents += (contents.empty() ? "" : ", ") + description;
        area += its_area;
    }

    void expect_total() {
        given("a list of " + (shapes.size() <= 8 ? contents : text(shapes.size(), " shapes")));
        expect_close(total_area(shapes), area, tolerance, "the total area");
    }
};

/// A size that is not a whole number, and prints exactly.
double random_size() {
    return random_int(2, 20) + random_choice<double>({0.25, 0.5, 0.75});
}

}  // namespace

CORRECTNESS_CHECK("an empty list has a total area of 0", 0) {
    std::vector<std::unique_ptr<Shape>> none;
    expect_close(total_area(none), 0, tolerance, "the total area");
}

CORRECTNESS_CHECK("area and perimeter are pure virtual in Shape", 1) {
    expect_const_interface();
    expect(std::is_abstract_v<OnlyPerimeter>,
           "A derived class can get away without an area(). Make it pure virtual in Shape.");
    expect(std::is_abstract_v<OnlyArea>,
           "A derived class can get away without a perimeter(). Make it pure virtual in Shape.");
}

CORRECTNESS_CHECK("a shape can be destroyed through a pointer to Shape", 1) {
    expect_virtual_destructor();
}

CORRECTNESS_CHECK("a circle gives its area and perimeter through a Shape", 2) {
    for (const double radius : {1.0, 0.0, 3.0, random_size()}) {
        given(text("Circle(", radius, ")"));
        expect_measures(make<Circle>("Circle", radius), true_pi * radius * radius,
                        2 * true_pi * radius);
    }
}

CORRECTNESS_CHECK("a rectangle gives its area and perimeter through a Shape", 2) {
    for (const double width : {2.0, 1.0, 0.0, random_size()}) {
        const double height = random_size();
        given(text("Rectangle(", width, ", ", height, ")"));
        expect_measures(make<Rectangle>("Rectangle", width, height), width * height,
                        2 * (width + height));
    }
}

CORRECTNESS_CHECK("total_area adds up circles and rectangles", 2) {
    expect_virtual_destructor();
    List list;
    for (int round = 0; round < 4; ++round) {
        const double radius = random_size();
        list.add(make<Circle>("Circle", radius), text("Circle(", radius, ")"),
                 true_pi * radius * radius);
        list.expect_total();
        const double width = random_size();
        const double height = random_size();
        list.add(make<Rectangle>("Rectangle", width, height),
                 text("Rectangle(", width, ", ", height, ")"), width * height);
        list.expect_total();
    }
}

CORRECTNESS_CHECK("total_area works for a kind of shape that it has never met", 2) {
    expect_virtual_destructor();
    List list;
    for (int round = 0; round < 3; ++round) {
        const double area = random_size();
        list.add(make<Triangle>("Triangle", area), text("a Triangle of area ", area), area);
        list.expect_total();
    }
    list.add(make<Triangle>("Triangle", 0.0), "a Triangle of area 0", 0);
    const size_t most = task_limit("shapes");
    for (size_t count = list.shapes.size(); count < most; ++count)
        list.add(make<Triangle>("Triangle", 0.25), "a Triangle of area 0.25", 0.25);
    list.expect_total();
}
