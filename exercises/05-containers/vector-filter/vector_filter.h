#pragma once

#include <string>
#include <vector>

/// A temperature, and where it was measured.
struct Reading {
    std::string station;
    int degrees = 0;
};

/// Returns the readings from `low` to `high` degrees, both included, in their
/// original order.
std::vector<Reading> readings_between(const std::vector<Reading>& readings, int low, int high);

/// Removes every reading of this station from `readings`. The others keep their order.
void drop_station(std::vector<Reading>& readings, const std::string& station);
