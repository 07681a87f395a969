#include <sanitizer/asan_interface.h>
#include <warpwise/checks.h>

#include <cstdlib>

#include "heap_array.h"

using namespace warpwise;

namespace {

/// The elements of a block that the student's code handed over, once it is known to be readable.
template <class T>
std::vector<T> contents(T* block, size_t count, const std::string& name) {
    expect(block != nullptr, name + " is nullptr, and should point at a block of heap memory.");
    expect(__asan_region_is_poisoned(block, 1) == nullptr,
           name +
               " points at memory that is no longer yours: a freed block, or a local variable that "
               "has ended.");
    expect(__asan_region_is_poisoned(block, count * sizeof(T)) == nullptr,
           text(name, " points at too small a block. It needs ", count, " * ", sizeof(T), " = ",
                count * sizeof(T), " bytes."));
    return {block, block + count};
}

void expect_zeros_from(size_t first, const std::vector<int>& values) {
    for (size_t i = first; i < values.size(); ++i) {
        expect(values[i] == 0,
               text("Element ", i, " is ", values[i],
                    " and should be 0. New memory holds leftovers until it is given a value."));
    }
}

void expect_growth(size_t old_count, size_t new_count) {
    std::vector<int> values = random_ints(old_count, 1, 999);
    if (old_count > 2) {
        values[0] = -values[0];
        values[1] = 0;
    }
    given(text("the array ", values, ", old_count = ", old_count, " and new_count = ", new_count));
    int* const old = old_count == 0 ? nullptr : new int[old_count];
    for (size_t i = 0; i < old_count; ++i) old[i] = values[i];
    int* array = old;
    grow(&array, old_count, new_count);
    expect(array != old,
           "The caller's pointer is unchanged. Store the new block's address in *array.");
    std::vector<int> grown = contents(array, new_count, "*array");
    delete[] array;
    expect_zeros_from(old_count, grown);
    grown.resize(old_count);
    expect_equal(grown, values, "the start of the new block");
    expect(old == nullptr || __asan_address_is_poisoned(old) != 0,
           "The old block is never freed. Once the caller's pointer has moved on, nobody else can "
           "free it.");
}

int most_elements() {
    return static_cast<int>(task_limit("count"));
}

}  // namespace

CORRECTNESS_CHECK("make_zeros returns that many zeros", 3) {
    for (const int count : {1, 2, random_int(3, 40), most_elements()}) {
        given(text("count = ", count, ", and a caller that frees the result with delete[]"));
        int* array = make_zeros(count);
        const std::vector<int> values = contents(array, count, "The result");
        delete[] array;
        expect_zeros_from(0, values);
    }
}

CORRECTNESS_CHECK("grow keeps the values, adds zeros and frees the old block", 4) {
    for (const int count : {1, 2, random_int(3, 20), 500}) {
        expect_growth(count, count + 1);
        expect_growth(count, 2 * count + random_int(1, 9));
    }
    expect_growth(1, most_elements());
    expect_growth(most_elements() - 1, most_elements());
}

CORRECTNESS_CHECK("grow can start from no array at all", 1) {
    for (const int count : {1, random_int(2, 40)}) expect_growth(0, count);
}

CORRECTNESS_CHECK("copy_for_c returns a copy that free can release", 3) {
    for (const int count : {1, 2, random_int(3, 20), most_elements()}) {
        std::vector<double> values(count);
        for (double& value : values) value = random_int(-999, 999) + 0.1;
        given(text("the values ", values, ", and a caller that frees the result with std::free"));
        double* copy = copy_for_c(values.data(), count);
        expect(copy != values.data(),
               "The result is the original array. A copy needs a block of its own.");
        const std::vector<double> copied = contents(copy, count, "The result");
        std::free(copy);
        expect_equal(copied, values, "the copy");
    }
    given("three values, when there is no memory left and std::malloc returns nullptr");
    const double values[] = {0.5, 1.5, 2.5};
    const double* copy = values;
    with_failing_allocations([&] { copy = copy_for_c(values, 3); });
    expect(copy == nullptr, "There is no memory for a copy, so the result should be nullptr.");
}
