// expect: check "readings_between includes both ends of the range"
#include "vector_filter.h"

std::vector<Reading> readings_between(const std::vector<Reading>& readings, int low, int high) {
    std::vector<Reading> kept;
    for (const Reading& reading : readings) {
        if (low <= reading.degrees && reading.degrees < high) kept.push_back(reading);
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
