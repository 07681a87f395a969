#pragma once

#include <string>
#include <vector>

/// A place in a maze. Row 0 is at the top, and column 0 on the left.
struct Square {
    int row = 0;
    int column = 0;
};

/// Returns the fewest steps up, down, left or right from `start` to `goal`, or -1 if
/// there is no way. `maze[row][column]` is '.' for an open square and '#' for a wall.
int maze_distance(const std::vector<std::string>& maze, Square start, Square goal);
