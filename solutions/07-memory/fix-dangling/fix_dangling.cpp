#include "fix_dangling.h"

int finish(int* readings, std::size_t count) {
    const int first = readings[0];
    // @solution
    const int last = readings[count - 1];
    delete[] readings;
    return last - first;
    // @starter
    // // TODO: is the last reading still there when it is needed?
    // const int* last = &readings[count - 1];
    // delete[] readings;
    // return *last - first;
    // @end
}

const int* find_peak(const int* readings, std::size_t count) {
    const int* peak = readings;
    for (std::size_t i = 1; i < count; ++i) {
        // @solution
        if (readings[i] > *peak) peak = &readings[i];
        // @starter
        // // TODO: how long does the thing that `peak` points at live?
        // const int value = readings[i];
        // if (value > *peak) peak = &value;
        // @end
    }
    return peak;
}

void pad(std::vector<int>& readings, std::size_t size) {
    // @solution
    const int last = readings[readings.size() - 1];
    while (readings.size() < size) {
        readings.push_back(last);
    }
    // @starter
    // // TODO: nothing here says `delete`, yet something is freed.
    // const int* last = &readings[readings.size() - 1];
    // while (readings.size() < size) {
    //     readings.push_back(*last);
    // }
    // @end
}
