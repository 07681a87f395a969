#include <warpwise/cuda.h>

#include "nbody_port.h"
#include "oracle.h"

using namespace warpwise;

namespace {

void expect_steps(const std::vector<int>& counts, int steps) {
    for (const int n : counts) {
        const auto dt = static_cast<float>(random_real(0.02, 0.05));
        std::vector<Body> before = random_bodies(n);
        const DeviceArray<Body> bodies("bodies", before);
        for (int step = 1; step <= steps; ++step) {
            given(text("n = ", n, ", dt = ", digits(dt), steps > 1 ? text(", step ", step) : ""));
            nbody_step(n, dt, bodies.data());
            const std::vector<Body> after = bodies.download();
            expect_stepped(before, after, dt);
            before = after;
        }
    }
}

}  // namespace

CORRECTNESS_CHECK("a lone body drifts, and a few attract each other", 2) {
    expect_steps({1, 2, 3}, 1);
}

CORRECTNESS_CHECK("any number of bodies takes a correct step", 4) {
    expect_steps(sizes({31, 33, 255, 257, 1025}, {4099, 30'011}), 1);
}

CORRECTNESS_CHECK("each step starts from where the last one ended", 1) {
    expect_steps(sizes({2, 40}, {5000}), 5);
}

CORRECTNESS_CHECK("two bodies stay in a circular orbit for a whole turn", 1) {
    // Bodies at -r and r pull each other with 2r / (4r^2 + softening)^1.5, which must be v^2 / r.
    const double r = random_real(0.5, 1);
    const double speed = r * std::sqrt(2 / std::pow(4 * r * r + softening, 1.5));
    constexpr int steps = 400;
    const auto dt = static_cast<float>(2 * std::acos(-1.0) * r / speed / steps);
    const auto x = static_cast<float>(r);
    const auto v = static_cast<float>(speed);
    given(text("two bodies circling at radius ", digits(r), ", in ", steps, " steps"));
    const DeviceArray<Body> bodies("bodies", {{x, 0, 0, 0, v, 0}, {-x, 0, 0, 0, -v, 0}});
    for (const double side : {-1, 1}) {
        for (int step = 0; step < steps / 2; ++step) nbody_step(2, dt, bodies.data());
        const Body first = bodies.download().front();
        const std::string when = side < 0 ? "after half a turn" : "after a whole turn";
        expect_close(first.x, side * r, {.absolute = 0.05 * r}, "the first body's x " + when);
        expect_close(first.y, 0, {.absolute = 0.05 * r}, "the first body's y " + when);
    }
}
