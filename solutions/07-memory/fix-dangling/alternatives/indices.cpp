#include "fix_dangling.h"

int finish(int* readings, std::size_t count) {
    const int* last = readings + count - 1;
    const int change = *last - *readings;
    delete[] readings;
    return change;
}

const int* find_peak(const int* readings, std::size_t count) {
    std::size_t peak = 0;
    for (std::size_t i = 1; i < count; ++i) {
        if (readings[i] > readings[peak]) peak = i;
    }
    return readings + peak;
}

void pad(std::vector<int>& readings, std::size_t size) {
    while (readings.size() < size) readings.push_back(readings.back());
}
