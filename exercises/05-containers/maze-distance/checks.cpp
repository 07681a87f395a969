#include <warpwise/checks.h>

#include "maze_distance.h"

using namespace warpwise;

namespace {

using Maze = std::vector<std::string>;

/// Floods a copy of the maze, one ring of squares at a time.
int expected_distance(Maze maze, Square start, Square goal) {
    const int rows = static_cast<int>(maze.size());
    const int columns = static_cast<int>(maze[0].size());
    std::vector<Square> ring = {start};
    for (int steps = 0; !ring.empty(); ++steps) {
        std::vector<Square> outer;
        for (const auto [r, c] : ring) {
            if (r < 0 || r >= rows || c < 0 || c >= columns || maze[r][c] == '#') continue;
            if (r == goal.row && c == goal.column) return steps;
            maze[r][c] = '#';
            outer.insert(outer.end(), {{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}});
        }
        ring = outer;
    }
    return -1;
}

void expect_distance(const Maze& maze, Square start, Square goal) {
    const std::string drawing =
        maze.size() * maze[0].size() <= 80
            ? "the maze " + show(maze)
            : text("a maze of ", maze.size(), " rows and ", maze[0].size(), " columns");
    given(text(drawing, ", start = {", start.row, ", ", start.column, "}, goal = {", goal.row, ", ",
               goal.column, "}"));
    expect_equal(maze_distance(maze, start, goal), expected_distance(maze, start, goal),
                 "the number of steps");
}

void expect_all_distances(const Maze& maze) {
    std::vector<Square> open;
    for (int row = 0; row < static_cast<int>(maze.size()); ++row) {
        for (int column = 0; column < static_cast<int>(maze[0].size()); ++column) {
            if (maze[row][column] == '.') open.push_back({row, column});
        }
    }
    for (const Square start : open) {
        for (const Square goal : open) expect_distance(maze, start, goal);
    }
}

/// Tries a maze with about one square in four a wall, between two random squares.
void expect_distance_in_random_maze(int rows, int columns) {
    Maze maze(rows);
    for (std::string& row : maze) row = random_text(columns, "...#");
    const Square start = {random_int(0, rows - 1), random_int(0, columns - 1)};
    const Square goal = {random_int(0, rows - 1), random_int(0, columns - 1)};
    maze[start.row][start.column] = '.';
    maze[goal.row][goal.column] = '.';
    expect_distance(maze, start, goal);
}

/// One passage that runs along every second row, to the right and to the left by turns.
Maze winding_passage(int rows, int columns) {
    Maze maze(rows, std::string(columns, '.'));
    for (int row = 1; row < rows; row += 2) {
        maze[row] = std::string(columns, '#');
        maze[row][row % 4 == 1 ? columns - 1 : 0] = '.';
    }
    return maze;
}

}  // namespace

CORRECTNESS_CHECK("a goal that cannot be reached gives -1", 0) {
    expect_distance({".#."}, {0, 0}, {0, 2});
    expect_distance({".", "#", "."}, {2, 0}, {0, 0});
    expect_distance({".#", "#."}, {0, 0}, {1, 1});
    expect_distance({"..#.", "..#."}, {0, 0}, {1, 3});
    expect_distance({"..#..", ".#.#.", "..#.."}, {0, 0}, {1, 2});
}

CORRECTNESS_CHECK("the start is 0 steps from itself", 1) {
    expect_distance({"."}, {0, 0}, {0, 0});
    expect_distance({"...", "..."}, {1, 2}, {1, 2});
}

CORRECTNESS_CHECK("a single passage is followed in all four directions", 3) {
    expect_all_distances({"..."});
    expect_all_distances({".", ".", "."});
    expect_all_distances({"..#.", ".##.", "...."});
    expect_all_distances({".....", "####.", "...#.", ".###.", "....."});
}

CORRECTNESS_CHECK("the shortest of several routes is found", 4) {
    expect_all_distances({"..", ".."});
    expect_all_distances({"....", ".##.", "...."});
    expect_all_distances({"...", "...", "...", "..."});
    for (int i = 0; i < 40; ++i) {
        const int rows = random_int(2, 5);
        expect_distance_in_random_maze(rows, random_int(2, 6));
    }
}

CORRECTNESS_CHECK("a large maze is searched without trying every route", 2) {
    const int rows = static_cast<int>(task_limit("rows"));
    const int columns = static_cast<int>(task_limit("columns"));
    const Square corner = {rows - 1, columns - 1};
    expect_distance(Maze(1, std::string(columns, '.')), {0, corner.column}, {0, 0});
    expect_distance(Maze(rows, "."), {corner.row, 0}, {0, 0});

    Maze hall(rows, std::string(columns, '.'));
    expect_distance(hall, {0, 0}, corner);
    hall[corner.row - 1][corner.column] = hall[corner.row][corner.column - 1] = '#';
    expect_distance(hall, {0, 0}, corner);

    const Maze winding = winding_passage(rows, columns);
    const Square far_end = {rows - 2, corner.column};
    expect_distance(winding, {0, 0}, far_end);
    expect_distance(winding, far_end, {0, 0});

    expect_distance_in_random_maze(17, columns);
    expect_distance_in_random_maze(rows, 19);
    expect_distance_in_random_maze(rows, columns);
}
