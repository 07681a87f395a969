#include <warpwise/checks.h>

#include "arithmetic_intensity.h"

using namespace warpwise;

namespace {

constexpr Tolerance rounding{.relative = 1e-6};

int largest_size() {
    return static_cast<int>(task_limit("size"));
}

std::vector<int> lengths() {
    return {1, random_int(2, 9999), random_int(1'500'000'000, 2'000'000'000), largest_size()};
}

void expect_count(double actual, double expected, const char* what, const char* advice) {
    expect(rounding.admits(actual, expected),
           text("You count ", actual, " ", what, ", but there are ", expected, ". ", advice));
}

struct Case {
    Cost cost;
    Card card;
    double milliseconds;
    bool memory_bound;
};

/// Jobs far from the ridge and close to it, on either side, each on a card of its own.
std::vector<Case> cases() {
    std::vector<Case> result{
        {{2e9, 8e9}, {8000, 400}, 20, true},
        {{9e9, 4e9}, {781.25, 312.5}, 12.8, true},    // a ridge that is not a whole number
        {{1, 8}, {50, 200}, 4e-8, true},              // a tiny job, and a ridge below 1
        {{8192e9, 512e9}, {8192, 512}, 1000, false},  // on the ridge, where neither takes longer
    };
    for (const double share_of_ridge : {0.0, 0.01, 0.9, 1.1, 50.0}) {
        for (const int ridge : {random_int(2, 5), random_int(10, 20), random_int(60, 90)}) {
            const double bandwidth = 10.0 * random_int(10, 400);
            const double bytes = 1e6 * random_int(1, 9000);
            const double memory_ms = bytes / bandwidth / 1e6;
            result.push_back({{share_of_ridge * ridge * bytes, bytes},
                              {ridge * bandwidth, bandwidth},
                              share_of_ridge < 1 ? memory_ms : share_of_ridge * memory_ms,
                              share_of_ridge < 1});
        }
    }
    return result;
}

void announce(const Case& job) {
    given(text(digits(job.cost.operations, 6), " operations and ", digits(job.cost.bytes, 6),
               " bytes, on a card of ", job.card.gflops, " GFLOP/s and ",
               job.card.gigabytes_per_second, " GB/s"));
}

}  // namespace

CORRECTNESS_CHECK("the cost of a fade is counted", 1) {
    for (const int n : lengths()) {
        given(text("fade_cost(", n, ")"));
        const Cost cost = fade_cost(n);
        expect_count(cost.operations, 3.0 * n, "operations", "Each +, - and * is one.");
        expect_count(cost.bytes, 12.0 * n, "bytes",
                     "x is read. y is read once, though it is used twice, and is also written.");
    }
}

CORRECTNESS_CHECK("the cost of turning a picture grey is counted", 1) {
    for (const int n : lengths()) {
        given(text("grey_cost(", n, ")"));
        const Cost cost = grey_cost(n);
        expect_count(cost.operations, 5.0 * n, "operations", "Each + and * is one.");
        expect_count(cost.bytes, 7.0 * n, "bytes",
                     "An unsigned char has 1 byte and a float has 4. grey is only written.");
    }
}

CORRECTNESS_CHECK("the cost of a matrix product is counted", 2) {
    const auto expect_product = [](int m, int k, int n) {
        given(text("product_cost(m = ", m, ", k = ", k, ", n = ", n, ")"));
        const Cost cost = product_cost(m, k, n);
        expect_count(cost.operations, 2.0 * m * k * n, "operations",
                     "Each element of C takes k multiplications and k additions.");
        expect_count(cost.bytes, 4.0 * m * k + 4.0 * k * n + 4.0 * m * n, "bytes",
                     "Each element of A, B and C counts once, however often it is used.");
    };
    expect_product(1, 1, 1);
    expect_product(2, 3, 5);
    expect_product(random_int(200, 299), random_int(10, 99), random_int(100, 199));
    expect_product(random_int(50'000, 59'999), random_int(70'000, 79'999),
                   random_int(60'000, 69'999));
    for (const int m : {1, largest_size()}) {
        for (const int k : {1, largest_size()}) {
            for (const int n : {1, largest_size()}) expect_product(m, k, n);
        }
    }
}

CORRECTNESS_CHECK("the intensity is the operations for each byte", 1) {
    for (const Case& job : cases()) {
        announce(job);
        expect_close(intensity(job.cost), job.cost.operations / job.cost.bytes, rounding,
                     "the intensity");
    }
}

CORRECTNESS_CHECK("the best time is set by the slower of memory and arithmetic", 2) {
    for (const Case& job : cases()) {
        announce(job);
        const double actual = best_milliseconds(job.cost, job.card);
        expect(rounding.admits(actual, job.milliseconds),
               text("You returned ", digits(actual, 6), " ms, but it should be ",
                    digits(job.milliseconds, 6), ". The operations take ",
                    digits(job.cost.operations / job.card.gflops / 1e6, 6), " ms and the bytes ",
                    digits(job.cost.bytes / job.card.gigabytes_per_second / 1e6, 6),
                    " ms, and the card works on both at once."));
    }
}

CORRECTNESS_CHECK("a job is memory-bound to the left of the card's ridge", 1) {
    for (const Case& job : cases()) {
        announce(job);
        expect(memory_bound(job.cost, job.card) == job.memory_bound,
               text("memory_bound should be ", job.memory_bound, ". The job does ",
                    digits(job.cost.operations / job.cost.bytes),
                    " operations for each byte, and this card's ridge is at ",
                    digits(job.card.gflops / job.card.gigabytes_per_second),
                    ". The bytes take longer only to the left of that."));
    }
}
