#include "vector_filter.h"

std::vector<Reading> readings_between(const std::vector<Reading>& readings, int low, int high) {
    std::vector<Reading> kept;
    // TODO: add to `kept` each reading from `low` to `high` degrees.
    return kept;
}

void drop_station(std::vector<Reading>& readings, const std::string& station) {
    // TODO: leave in `readings` only those from other stations.
}
