#include "board_winner.h"

char board_winner(const Board& board) {
    // TODO: if a row, a column or a diagonal is all 'X' or all 'O', return that mark.
    return '.';
}
