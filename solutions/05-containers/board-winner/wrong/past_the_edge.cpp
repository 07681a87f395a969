// expect: out-of-bounds
#include "board_winner.h"

char board_winner(const Board& board) {
    const auto& s = board.squares;
    for (int i = 0; i <= 3; ++i) {
        if (s[i][0] != '.' && s[i][0] == s[i][1] && s[i][1] == s[i][2]) return s[i][0];
        if (s[0][i] != '.' && s[0][i] == s[1][i] && s[1][i] == s[2][i]) return s[0][i];
    }
    if (s[0][0] == s[1][1] && s[1][1] == s[2][2]) return s[1][1];
    if (s[0][2] == s[1][1] && s[1][1] == s[2][0]) return s[1][1];
    return '.';
}
