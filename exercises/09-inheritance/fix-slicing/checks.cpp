#include <warpwise/checks.h>

#include <cmath>

#include "fix_slicing.h"

using namespace warpwise;

namespace {

constexpr Tolerance tolerance{.relative = 1e-4, .absolute = 1e-9};

class Star : public Shape {
public:
    explicit Star(const std::string& colour) : Shape(colour) {}
    std::string name() const override { return "star"; }
};

/// A shape to be added. A circle has a `height` of 0, and its radius in `width`.
struct Plan {
    std::string colour;
    double width;
    double height = 0;

    bool is_circle() const { return height == 0; }
    std::string name() const { return is_circle() ? "circle" : "rectangle"; }
    double area() const { return is_circle() ? Circle(colour, width).area() : width * height; }
};

/// Circles and rectangles by turns, each of its own colour and with an area below 300.
std::vector<Plan> random_plans(int count) {
    const char* colours[] = {"red", "blue", "green", "amber", "violet", "black", "white"};
    const int first = random_int(0, 13);
    std::vector<Plan> plans;
    for (int i = first; i < first + count; ++i) {
        plans.push_back({colours[i % 7], random_int(1, 8) + 0.5, i % 2 * (random_int(1, 9) + 0.5)});
    }
    return plans;
}

void fill(Drawing& drawing, const std::vector<Plan>& plans) {
    std::string calls;
    for (const Plan& plan : plans) {
        calls += text(calls.empty() ? "" : ", ", "add_", plan.name(), "(", show(plan.colour), ", ",
                      plan.width, plan.is_circle() ? "" : text(", ", plan.height), ")");
    }
    given(plans.size() <= 7 ? calls : text("a drawing of ", plans.size(), " shapes"));
    for (const Plan& plan : plans) {
        if (plan.is_circle()) {
            drawing.add_circle(plan.colour, plan.width);
        } else {
            drawing.add_rectangle(plan.colour, plan.width, plan.height);
        }
    }
}

void expect_total(Drawing& drawing, const std::vector<Plan>& plans, const std::string& what) {
    double total = 0;
    for (const Plan& plan : plans) total += plan.area();
    expect(drawing.total_area() != 0,
           "The total area is 0, as it would be if the drawing held only plain Shapes. What type "
           "are the objects that it stores?");
    expect_close(drawing.total_area(), total, tolerance, what);
}

void expect_largest(Drawing& drawing, const Plan& plan) {
    const Shape& largest = drawing.largest();
    expect(largest.name() != "shape",
           "largest() gave a plain Shape. The " + plan.name() +
               " was sliced when it was stored, put in a variable or returned.");
    // No two shapes in a drawing share a colour, so the right colour on the wrong shape was copied.
    const bool same_figure =
        largest.name() == plan.name() && std::abs(largest.area() - plan.area()) <= plan.area() / 2;
    expect(same_figure || largest.colour() != plan.colour,
           text("largest() gave the right colour, ", plan.colour,
                ", on the wrong shape. Did you assign one Shape to another? Even through a "
                "reference or a pointer, that copies only the colour. Keep track of the best "
                "shape by its address."));
    expect_equal(largest.name(), plan.name(), "largest().name()");
    expect_equal(largest.colour(), plan.colour, "largest().colour()");
    expect_close(largest.area(), plan.area(), tolerance, "largest().area()");
}

template <class Kind>
void expect_label(const Kind& shape, const std::string& call) {
    given(call);
    if constexpr (requires { label(shape); }) {
        expect_equal(label(shape), shape.colour() + " " + shape.name(), "the label");
    } else {
        fail("label does not accept a const shape or a temporary one. Take a reference to const.");
    }
}

}  // namespace

CORRECTNESS_CHECK("an empty drawing has a total area of 0", 0) {
    Drawing drawing;
    expect_close(drawing.total_area(), 0, tolerance, "total_area()");
}

CORRECTNESS_CHECK("a label names the shape's own kind", 2) {
    expect_label(Circle("red", 1), "label(Circle(\"red\", 1))");
    expect_label(Rectangle("blue", 2, 1), "label(Rectangle(\"blue\", 2, 1))");
    expect_label(Shape("grey"), "label(Shape(\"grey\"))");
    const std::string colour = random_plans(1)[0].colour;
    expect_label(Star(colour), "a " + colour + " Star, which the checks derive from Shape");
}

CORRECTNESS_CHECK("a drawing adds up the areas of its shapes", 3) {
    for (const int count : {1, 2, 3, 7}) {
        const std::vector<Plan> plans = random_plans(count);
        Drawing drawing;
        fill(drawing, plans);
        expect_total(drawing, plans, "total_area()");
    }
}

CORRECTNESS_CHECK("the largest shape keeps its name, colour and area", 2) {
    const std::vector<Plan> plans = random_plans(2);
    Drawing first;
    fill(first, {plans[0]});
    expect_largest(first, plans[0]);
    Drawing second;
    fill(second, {plans[1]});
    expect_largest(second, plans[1]);
}

CORRECTNESS_CHECK("the largest shape is found wherever it is", 2) {
    for (const int count : {2, 3, 7}) {
        for (int place = 0; place < count; ++place) {
            std::vector<Plan> plans = random_plans(count);
            plans[place].width = random_int(200, 299) + 0.5;
            Drawing drawing;
            fill(drawing, plans);
            expect_largest(drawing, plans[place]);
            expect_total(drawing, plans, "total_area(), after a call of largest()");
        }
    }
    const std::vector<Plan> close = {{"red", 1.25, 1}, {"blue", 1.5, 1}, {"green", 1.375, 1}};
    Drawing drawing;
    fill(drawing, close);
    expect_largest(drawing, close[1]);

    given("a drawing whose largest() has been asked for, then add_circle(\"amber\", 1)");
    drawing.add_circle("amber", 1);
    expect_largest(drawing, {"amber", 1});

    std::vector<Plan> many = random_plans(static_cast<int>(task_limit("shapes")));
    many.back() = {"white and gold", 200};
    Drawing crowded;
    fill(crowded, many);
    expect_largest(crowded, many.back());
    expect_total(crowded, many, "total_area()");
}

CORRECTNESS_CHECK("of equally large shapes, the first is chosen", 1) {
    const double side = random_int(4, 20);
    const std::vector<Plan> plans = {{"red", 1}, {"blue", side, 2}, {"green", 2, side}};
    Drawing drawing;
    fill(drawing, plans);
    expect_largest(drawing, plans[1]);
    const Plan dot = {"red", 0};
    const Plan line = {"blue", 0, 2};
    for (const std::vector<Plan>& empty_shapes : {std::vector{dot, line}, std::vector{line, dot}}) {
        Drawing sketch;
        fill(sketch, empty_shapes);
        expect_largest(sketch, empty_shapes[0]);
    }
}
