#include "maze_distance.h"

#include <queue>

// @solution
bool is_open(const std::vector<std::string>& maze, Square square) {
    const int rows = static_cast<int>(maze.size());
    const int columns = static_cast<int>(maze[0].size());
    if (square.row < 0 || square.row >= rows) return false;
    if (square.column < 0 || square.column >= columns) return false;
    return maze[square.row][square.column] == '.';
}

// @end
int maze_distance(const std::vector<std::string>& maze, Square start, Square goal) {
    // @solution
    const Square moves[4] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const std::vector<int> unreached_row(maze[0].size(), -1);
    std::vector<std::vector<int>> steps(maze.size(), unreached_row);
    std::queue<Square> waiting;
    steps[start.row][start.column] = 0;
    waiting.push(start);

    while (!waiting.empty()) {
        const Square here = waiting.front();
        waiting.pop();
        for (const Square& move : moves) {
            const Square next = {here.row + move.row, here.column + move.column};
            if (!is_open(maze, next) || steps[next.row][next.column] != -1) continue;
            steps[next.row][next.column] = steps[here.row][here.column] + 1;
            waiting.push(next);
        }
    }
    return steps[goal.row][goal.column];
    // @starter
    // // TODO: search outward from `start`, recording the steps to each square.
    // return -1;
    // @end
}
