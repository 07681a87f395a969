#include "vector_filter.h"

std::vector<Reading> readings_between(const std::vector<Reading>& readings, int low, int high) {
    std::vector<Reading> kept = readings;
    std::erase_if(kept, [&](const Reading& r) { return r.degrees < low || r.degrees > high; });
    return kept;
}

void drop_station(std::vector<Reading>& readings, const std::string& station) {
    size_t count = 0;
    for (size_t i = 0; i < readings.size(); ++i) {
        if (readings[i].station == station) continue;
        readings[count] = readings[i];
        ++count;
    }
    readings.resize(count);
}
