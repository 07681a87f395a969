// expect: out-of-bounds
#include "vector_filter.h"

std::vector<Reading> readings_between(const std::vector<Reading>& readings, int low, int high) {
    std::vector<Reading> kept;
    size_t count = 0;
    for (const Reading& reading : readings) {
        if (reading.degrees < low || reading.degrees > high) continue;
        kept[count] = reading;  // <-- here
        ++count;
    }
    return kept;
}

void drop_station(std::vector<Reading>& readings, const std::string& station) {
    std::vector<Reading> kept;
    for (const Reading& reading : readings) {
        if (reading.station != station) kept.push_back(reading);
    }
    readings = kept;
}
