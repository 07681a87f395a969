#include "board_winner.h"

// @solution
bool is_win(char a, char b, char c) {
    return a != '.' && a == b && b == c;
}

// @end
char board_winner(const Board& board) {
    // @solution
    const auto& squares = board.squares;
    for (int i = 0; i < 3; ++i) {
        if (is_win(squares[i][0], squares[i][1], squares[i][2])) return squares[i][0];
        if (is_win(squares[0][i], squares[1][i], squares[2][i])) return squares[0][i];
    }
    if (is_win(squares[0][0], squares[1][1], squares[2][2])) return squares[1][1];
    if (is_win(squares[0][2], squares[1][1], squares[2][0])) return squares[1][1];
    // @starter
    // // TODO: if a row, a column or a diagonal is all 'X' or all 'O', return that mark.
    // @end
    return '.';
}
