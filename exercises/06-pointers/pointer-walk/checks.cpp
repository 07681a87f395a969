#include <warpwise/checks.h>

#include <climits>

#include "pointer_walk.h"

using namespace warpwise;

namespace {

void expect_search(const std::vector<int>& values, int wanted) {
    given(text("the values ", values, " and wanted = ", wanted));
    const int* first = nullptr;
    for (const int& value : values) {
        if (first == nullptr && value == wanted) first = &value;
    }
    const int elsewhere = 0;
    const int* where = &elsewhere;
    const bool result = find_first(values.data(), values.size(), wanted, &where);
    expect_equal(result, first != nullptr, "what find_first returns");
    expect(
        where != &elsewhere,
        text("The caller's pointer is unchanged, and should now be ",
             first == nullptr ? "nullptr" : "the address of the match",
             ". Assign to *found: `found` itself is only the function's own copy of an address."));
    if (where == first) return;
    expect(first != nullptr, "Nothing matches, so *found should be nullptr.");
    for (size_t i = 0; i < values.size(); ++i) {
        expect(where != &values[i],
               text("*found points at element ", i, ", but the first match is element ",
                    first - values.data(), "."));
    }
    fail("*found does not point into the array. Store the address of the element itself.");
}

template <class T>
void expect_swapped(std::vector<T> a, std::vector<T> b, size_t count, const char* type) {
    const size_t bytes = count * sizeof(T);
    given(text("arrays of ", type, ", a = ", a, " and b = ", b, ", and bytes = ", bytes));
    std::vector<T> expected_a = a;
    std::vector<T> expected_b = b;
    for (size_t i = 0; i < count; ++i) {
        expected_a[i] = b[i];
        expected_b[i] = a[i];
    }
    swap_bytes(a.data(), b.data(), bytes);
    expect_equal(a, expected_a, "a, afterwards,");
    expect_equal(b, expected_b, "b, afterwards,");
}

}  // namespace

CORRECTNESS_CHECK("total adds up exactly count elements", 3) {
    for (const size_t count : {1LL, 2LL, 5LL, 33LL, task_limit("count"), 0LL}) {
        std::vector<int> values = random_ints(count, -999, 999);
        if (count == 1) values[0] = random_int(1, 999);
        int sum = 0;
        for (const int value : values) sum += value;
        given(text("the values ", values));
        expect_equal(total(values.data(), count), sum, "the total");
    }
    const int extremes[] = {INT_MAX, INT_MIN, 0, 5};
    given(
        "the values {2147483647, -2147483648, 0, 5}, of which only the first `count` are to be "
        "added");
    expect_equal(total(extremes, 0), 0, "the total for count = 0");
    expect_equal(total(extremes, 1), INT_MAX, "the total for count = 1");
    expect_equal(total(extremes, 4), 4, "the total for count = 4");
}

CORRECTNESS_CHECK("find_first hands back the address of the first match", 3) {
    expect_search({7}, 7);
    expect_search({4, 7, 1, 7}, 7);
    for (const size_t count : {2, 9, 20}) {
        std::vector<int> values = random_ints(count, -3, 3);
        values.back() = random_int(4, 99);
        for (const int wanted : values) expect_search(values, wanted);
    }
    expect_search({3, 0, INT_MAX, INT_MIN}, INT_MIN);
    expect_search({3, 0, 0}, 0);
    std::vector<int> longest = random_ints(task_limit("count"), -3, 3);
    longest.back() = 4;
    expect_search(longest, 4);
}

CORRECTNESS_CHECK("find_first hands back nullptr when nothing matches", 1) {
    for (const size_t count : {1, 6, 20, 0})
        expect_search(random_ints(count, -50, 50), random_int(51, 99));
}

CORRECTNESS_CHECK("swap_bytes exchanges that many bytes of any type", 3) {
    for (const size_t count : {1, 2, 9}) {
        expect_swapped(random_ints(count, 1, 999), random_ints(count, -999, -1), count, "int");
    }
    expect_swapped<double>({0.1, 2.7}, {-3.3, 1e9}, 2, "double");
    for (const size_t count : {0, 1, 3, 7, 13, 1001}) {
        const std::string a = random_text(count + 2);
        const std::string b = random_text(count + 2, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        expect_swapped<char>({a.begin(), a.end()}, {b.begin(), b.end()}, count, "char");
    }
    const size_t count = task_limit("count");
    expect_swapped(random_ints(count, 1, 999), random_ints(count, -999, -1), count, "int");

    given("char data[] = \"-abcdefghi--ABCDEFGHI-\", and swap_bytes(data + 1, data + 12, 9)");
    alignas(8) char data[] = "-abcdefghi--ABCDEFGHI-";
    swap_bytes(data + 1, data + 12, 9);
    expect_equal(std::string(data, sizeof(data) - 1), "-ABCDEFGHI--abcdefghi-",
                 "data, afterwards,");
}
