#include "vector_filter.h"

std::vector<Reading> readings_between(const std::vector<Reading>& readings, int low, int high) {
    std::vector<Reading> kept;
    // @solution
    for (const Reading& reading : readings) {
        if (low <= reading.degrees && reading.degrees <= high) kept.push_back(reading);
    }
    // @starter
    // // TODO: add to `kept` each reading from `low` to `high` degrees.
    // @end
    return kept;
}

void drop_station(std::vector<Reading>& readings, const std::string& station) {
    // @solution
    std::vector<Reading> kept;
    for (const Reading& reading : readings) {
        if (reading.station != station) kept.push_back(reading);
    }
    readings = kept;
    // @starter
    // // TODO: leave in `readings` only those from other stations.
    // @end
}
