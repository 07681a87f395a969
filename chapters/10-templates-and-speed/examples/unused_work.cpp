#include <cstdio>

#include "image.h"
#include "stopwatch.h"

// @begin unused
double total_light(const Image<float>& image) {
    double sum = 0;
    for (const float pixel : image.pixels()) sum += pixel;
    return sum;
}

int main() {
    const Image<float> scan(8192, 4096, 0.25f);
    double total = 0;
    const double ignored = best_milliseconds([&] { total_light(scan); });
    const double used = best_milliseconds([&] { total += total_light(scan); });
    std::printf("result ignored: %6.1f ms\n", ignored);
    std::printf("result used:    %6.1f ms (total %.0f)\n", used, total);
}
// @end unused
