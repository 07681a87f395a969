#include "maze_distance.h"

#include <queue>

int maze_distance(const std::vector<std::string>& maze, Square start, Square goal) {
    // TODO: search outward from `start`, recording the steps to each square.
    return -1;
}
