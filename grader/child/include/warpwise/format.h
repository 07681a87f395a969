// Included ahead of the student's code. The grader puts a call to warpwise_check_format before every printf whose
// format is written out, with a letter for the type of each value.
#pragma once

extern "C" void warpwise_check_format(const char* format, const char* arguments) noexcept;

template <class T>
consteval char warpwise_letter() {
    if constexpr (__is_class(T) || __is_union(T)) {
        return 'o';
    } else if constexpr (__is_same(T, float) || __is_same(T, double)) {
        return 'f';
    } else if constexpr (__is_same(T, long double)) {
        return 'L';
    } else if constexpr (requires(T pointer) { pointer == nullptr; }) {
        return 'p';
    } else {
        return sizeof(T) > sizeof(int) ? 'l' : 'i';
    }
}

template <class... T>
struct WarpwiseArguments {
    static constexpr char letters[] = {warpwise_letter<T>()..., '\0'};
};

/// Never called: only its type is asked for.
template <class... T>
WarpwiseArguments<T...> warpwise_arguments(T... values);
