#include <iostream>
#include <vector>

// @begin loop
template <typename Body>
void for_each_index(int n, bool backwards, Body body) {
    for (int step = 0; step < n; ++step) {
        body(backwards ? n - 1 - step : step);
    }
}
// @end loop

void print(const char* label, const std::vector<int>& pixels) {
    std::cout << label;
    for (const int pixel : pixels) std::cout << " " << pixel;
    std::cout << "\n";
}

int main() {
    for (const bool backwards : {false, true}) {
        // @begin bodies
        std::vector<int> original = {160, 0, 0, 60, 0};
        std::vector<int> blurred(5);
        int* in = original.data();
        int* out = blurred.data();

        const auto into_second_array = [in, out](int i) {
            const int left = i > 0 ? in[i - 1] : 0;
            out[i] = (left + in[i]) / 2;
        };
        const auto in_place = [in](int i) {
            const int left = i > 0 ? in[i - 1] : 0;
            in[i] = (left + in[i]) / 2;
        };
        for_each_index(5, backwards, into_second_array);
        for_each_index(5, backwards, in_place);
        // @end bodies

        std::cout << (backwards ? "backwards\n" : "forwards\n");
        print("  second array:", blurred);
        print("  in place:    ", original);
    }
}
