#include <warpwise/checks.h>

#include <utility>

#include "owning_buffer.h"

using namespace warpwise;

// NOLINTBEGIN(bugprone-use-after-move): what a move leaves behind is part of the task.
namespace {

using Values = std::vector<int>;

std::vector<size_t> sizes() {
    return {3, 1, 0, static_cast<size_t>(random_int(4, 40)),
            static_cast<size_t>(task_limit("size"))};
}

/// Reports a missing array here, since following the pointer would blame the supplied header.
void expect_array(const Buffer& buffer, size_t size, const std::string& name) {
    expect_equal(buffer.size(), size, "the size of " + name);
    expect(size == 0 || buffer.data() != nullptr,
           text("The size of ", name, " is ", size, ", but its data_ is nullptr."));
}

void expect_holds(const Buffer& buffer, const Values& expected, const std::string& name) {
    expect_array(buffer, expected.size(), name);
    Values actual(expected.size());
    for (size_t i = 0; i < actual.size(); ++i) actual[i] = buffer[i];
    expect_equal(actual, expected, "the contents of " + name);
}

Values fill(Buffer& buffer, size_t size) {
    expect_array(buffer, size, "a new buffer");
    Values values = random_ints(size, 1, 99);
    if (size > 3) {
        values[0] = -values[0];
        values[1] = 0;
    }
    for (size_t i = 0; i < size; ++i) buffer[i] = values[i];
    return values;
}

void expect_copy(const Buffer& a, const Buffer& b, const Values& values) {
    expect_holds(b, values, "b");
    expect_holds(a, values, "a");
    expect(values.empty() || a.data() != b.data(),
           "a and b share one array, so both will free it. A copy needs an array of its own.");
}

void expect_move(const Buffer& a, const Buffer& b, const Values& values, const int* array) {
    expect_holds(b, values, "b");
    expect(values.empty() || b.data() == array,
           "b has a new array. A move takes the pointer that a held, and copies no elements.");
    expect_equal(a.size(), size_t{0}, "the size of a after the move");
    expect(values.empty() || a.data() != array,
           "a still points to the array that it gave away, so both will free it. Set its pointer "
           "to nullptr.");
}

}  // namespace

CORRECTNESS_CHECK("a new buffer holds zeros and frees them when it ends", 2) {
    for (const size_t size : sizes()) {
        given(text("Buffer a(", size, ")"));
        Buffer a(size);
        expect_holds(a, Values(size), "a");
        const Values values = fill(a, size);
        expect_holds(a, values, "a");
    }
}

CORRECTNESS_CHECK("a copy has the same values in an array of its own", 2) {
    for (const size_t size : sizes()) {
        given(text("Buffer b = a, where a has size ", size));
        Buffer a(size);
        const Values values = fill(a, size);
        Buffer b = a;
        expect_copy(a, b, values);
        fill(b, size);
        expect_holds(a, values, "a, after writing to b");
    }
}

CORRECTNESS_CHECK("copy assignment replaces the old contents", 2) {
    for (const size_t from : sizes()) {
        for (const size_t to : sizes()) {
            given(text("b = a, where a has size ", from, " and b has size ", to));
            Buffer a(from);
            Buffer b(to);
            const Values values = fill(a, from);
            fill(b, to);
            expect(&(b = a) == &b, "The assignment must return *this.");
            expect_copy(a, b, values);
        }
    }
}

CORRECTNESS_CHECK("a move hands over the array and leaves the source empty", 2) {
    for (const size_t size : sizes()) {
        given(text("Buffer b = std::move(a), where a has size ", size));
        Buffer a(size);
        const Values values = fill(a, size);
        const int* array = a.data();
        const Buffer b = std::move(a);
        expect_move(a, b, values, array);
        given(text("Buffer b = std::move(a), then a = b, where a had size ", size));
        a = b;
        expect_copy(a, b, values);
    }
}

CORRECTNESS_CHECK("move assignment frees the old array and takes the new one", 2) {
    for (const size_t from : sizes()) {
        for (const size_t to : sizes()) {
            given(text("b = std::move(a), where a has size ", from, " and b has size ", to));
            Buffer a(from);
            Buffer b(to);
            const Values values = fill(a, from);
            fill(b, to);
            const int* array = a.data();
            expect(&(b = std::move(a)) == &b, "The assignment must return *this.");
            expect_move(a, b, values, array);

            given(text("b = std::move(a), then a = std::move(b), where a had size ", from,
                       " and b had size ", to));
            a = std::move(b);
            expect_holds(a, values, "a");
            expect_equal(b.size(), size_t{0}, "the size of b");
        }
    }
}

CORRECTNESS_CHECK("a buffer survives being assigned to itself", 1) {
    for (const size_t size : sizes()) {
        given(text("a = a, where a has size ", size));
        Buffer a(size);
        Buffer& same = a;
        const Values values = fill(a, size);
        a = same;
        expect_holds(a, values, "a");
        given(text("a = std::move(a), where a has size ", size));
        a = std::move(same);
        if (a.size() != 0) expect_holds(a, values, "a");
    }
}

CORRECTNESS_CHECK("resize keeps what fits and fills the rest with zeros", 2) {
    for (const size_t from : sizes()) {
        for (const size_t to : sizes()) {
            given(text("a.resize(", to, "), where a has size ", from));
            Buffer a(from);
            Values values = fill(a, from);
            a.resize(to);
            values.resize(to);
            expect_holds(a, values, "a");
            given(
                text("a.resize(", to, ") and then a.resize(", from, "), where a had size ", from));
            a.resize(from);
            values.resize(from);
            expect_holds(a, values, "a");
            given(text("a.resize(", to, "), after a has been moved from"));
            const Buffer b = std::move(a);
            a.resize(to);
            expect_holds(a, Values(to), "a");
        }
    }
}
// NOLINTEND(bugprone-use-after-move)
