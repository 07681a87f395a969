#include <array>

#include "board_winner.h"

bool has_won(const Board& board, char player) {
    std::array<int, 8> marks_on_line = {};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            if (board.squares[row][column] != player) continue;
            ++marks_on_line[row];
            ++marks_on_line[3 + column];
            if (row == column) ++marks_on_line[6];
            if (row + column == 2) ++marks_on_line[7];
        }
    }
    for (const int marks : marks_on_line) {
        if (marks == 3) return true;
    }
    return false;
}

char board_winner(const Board& board) {
    if (has_won(board, 'O')) return 'O';
    return has_won(board, 'X') ? 'X' : '.';
}
