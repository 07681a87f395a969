// expect: check "finish returns the change and frees the block"
#include "fix_dangling.h"

int finish(int* readings, std::size_t count) {
    const int first = readings[0];
    const int last = readings[count - 1];
    return last - first;
}

const int* find_peak(const int* readings, std::size_t count) {
    const int* peak = readings;
    for (std::size_t i = 1; i < count; ++i) {
        if (readings[i] > *peak) peak = &readings[i];
    }
    return peak;
}

void pad(std::vector<int>& readings, std::size_t size) {
    const int last = readings[readings.size() - 1];
    while (readings.size() < size) {
        readings.push_back(last);
    }
}
