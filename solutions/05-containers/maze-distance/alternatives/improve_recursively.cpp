#include "maze_distance.h"

void improve(const std::vector<std::string>& maze, std::vector<std::vector<int>>& best, int row,
             int column, int steps) {
    if (row < 0 || row >= static_cast<int>(maze.size())) return;
    if (column < 0 || column >= static_cast<int>(maze[0].size())) return;
    if (maze[row][column] == '#') return;
    if (best[row][column] != -1 && best[row][column] <= steps) return;
    best[row][column] = steps;
    for (const int change : {-1, 1}) {
        improve(maze, best, row + change, column, steps + 1);
        improve(maze, best, row, column + change, steps + 1);
    }
}

int maze_distance(const std::vector<std::string>& maze, Square start, Square goal) {
    std::vector<std::vector<int>> best(maze.size(), std::vector<int>(maze[0].size(), -1));
    improve(maze, best, start.row, start.column, 0);
    return best[goal.row][goal.column];
}
