// expect: check "drop_station removes readings that stand next to each other"
#include "vector_filter.h"

std::vector<Reading> readings_between(const std::vector<Reading>& readings, int low, int high) {
    std::vector<Reading> kept;
    for (const Reading& reading : readings) {
        if (low <= reading.degrees && reading.degrees <= high) kept.push_back(reading);
    }
    return kept;
}

void drop_station(std::vector<Reading>& readings, const std::string& station) {
    for (size_t i = 0; i < readings.size(); ++i) {
        if (readings[i].station != station) continue;
        for (size_t j = i + 1; j < readings.size(); ++j) readings[j - 1] = readings[j];
        readings.pop_back();
    }
}
