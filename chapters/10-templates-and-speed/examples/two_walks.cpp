#include <cstdio>

#include "image.h"
#include "stopwatch.h"

// @begin walks
void brighten_along_rows(Image<float>& image) {
    for (int row = 0; row < image.rows(); ++row) {
        for (int col = 0; col < image.cols(); ++col) image.at(row, col) += 0.01f;
    }
}

void brighten_down_columns(Image<float>& image) {
    for (int col = 0; col < image.cols(); ++col) {
        for (int row = 0; row < image.rows(); ++row) image.at(row, col) += 0.01f;
    }
}
// @end walks

int main() {
    Image<float> scan(8192, 4096, 0.25f);
    const double along = best_milliseconds([&] { brighten_along_rows(scan); });
    const double down = best_milliseconds([&] { brighten_down_columns(scan); });
    std::printf("along rows:   %6.1f ms\n", along);
    std::printf("down columns: %6.1f ms, %.1f times as long\n", down, down / along);

    double sum = 0;
    for (const float pixel : scan.pixels()) sum += pixel;
    std::printf("average pixel afterwards: %.2f\n", sum / scan.pixels().size());
}
