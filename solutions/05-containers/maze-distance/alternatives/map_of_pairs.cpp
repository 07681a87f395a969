#include <map>
#include <queue>

#include "maze_distance.h"

struct Visit {
    int row = 0;
    int column = 0;
    int steps = 0;
};

int maze_distance(const std::vector<std::string>& maze, Square start, Square goal) {
    const int rows = static_cast<int>(maze.size());
    const int columns = static_cast<int>(maze[0].size());
    std::map<std::pair<int, int>, int> record;
    std::queue<Visit> waiting;
    waiting.push({start.row, start.column, 0});
    while (!waiting.empty()) {
        const auto [row, column, steps] = waiting.front();
        waiting.pop();
        if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
        if (maze[row][column] == '#' || record.contains({row, column})) continue;
        if (row == goal.row && column == goal.column) return steps;
        record[{row, column}] = steps;
        for (const int change : {-1, 1}) {
            waiting.push({row + change, column, steps + 1});
            waiting.push({row, column + change, steps + 1});
        }
    }
    return -1;
}
