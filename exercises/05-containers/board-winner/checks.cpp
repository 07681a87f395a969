#include <warpwise/checks.h>

#include "board_winner.h"

using namespace warpwise;

namespace {

enum class Line { none, row, column, diagonal };

/// A board as nine characters, row after row, and what is true of it.
struct Position {
    std::string squares;
    char winner = '.';
    Line winning_line = Line::none;
    bool has_empty_line = false;
};

Position judge(const std::string& squares) {
    constexpr int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                 {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    Position position = {squares};
    for (int i = 0; i < 8; ++i) {
        const char mark = squares[lines[i][0]];
        if (squares[lines[i][1]] != mark || squares[lines[i][2]] != mark) continue;
        if (mark == '.') {
            position.has_empty_line = true;
        } else {
            position.winner = mark;
            position.winning_line = i < 3 ? Line::row : i < 6 ? Line::column : Line::diagonal;
        }
    }
    return position;
}

/// Every position that a game begun by `first` can reach, those with the fewest marks first.
std::vector<Position> positions_from(char first, char second) {
    constexpr int ways_to_fill = 19683;  // 3 to the power 9
    std::vector<char> seen(ways_to_fill);
    std::vector<Position> positions = {judge(".........")};
    for (size_t next = 0; next < positions.size(); ++next) {
        if (positions[next].winner != '.') continue;
        std::string squares = positions[next].squares;
        int empty = 0;
        for (const char mark : squares) empty += mark == '.';
        for (char& square : squares) {
            if (square != '.') continue;
            square = empty % 2 == 1 ? first : second;
            int code = 0;
            for (const char mark : squares) code = 3 * code + (mark == 'X') + 2 * (mark == 'O');
            if (!seen[code]) positions.push_back(judge(squares));
            seen[code] = true;
            square = '.';
        }
    }
    return positions;
}

std::vector<Position> all_positions() {
    std::vector<Position> positions = positions_from('X', 'O');
    const std::vector<Position> others = positions_from('O', 'X');
    positions.insert(positions.end(), others.begin(), others.end());
    return positions;
}

void expect_winner_of(const Position& position) {
    const std::string& squares = position.squares;
    Board board = {};
    for (int i = 0; i < 9; ++i) board.squares[i / 3][i % 3] = squares[i];
    given(text("the rows ", show(squares.substr(0, 3)), ", ", show(squares.substr(3, 3)), " and ",
               show(squares.substr(6, 3))));
    expect_equal(board_winner(board), position.winner, "the winner");
}

void expect_wins_by(Line line) {
    for (const Position& position : all_positions()) {
        if (position.winning_line == line && !position.has_empty_line) expect_winner_of(position);
    }
}

}  // namespace

CORRECTNESS_CHECK("a board with no line of three has no winner", 0) {
    for (const Position& position : all_positions()) {
        if (position.winner == '.') expect_winner_of(position);
    }
}

CORRECTNESS_CHECK("three in any row wins", 2) {
    expect_wins_by(Line::row);
}

CORRECTNESS_CHECK("three in any column wins", 2) {
    expect_wins_by(Line::column);
}

CORRECTNESS_CHECK("three on either diagonal wins", 3) {
    expect_wins_by(Line::diagonal);
}

CORRECTNESS_CHECK("a line of empty squares does not hide a win elsewhere", 2) {
    for (const Position& position : all_positions()) {
        if (position.winner != '.' && position.has_empty_line) expect_winner_of(position);
    }
}
