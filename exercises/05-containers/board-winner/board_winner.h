#pragma once

/// A position in noughts and crosses.
struct Board {
    /// `squares[row][column]` is 'X', 'O', or '.' if the square is empty.
    char squares[3][3];
};

/// Returns 'X' or 'O' if that player has filled a row, a column or a diagonal,
/// and otherwise '.'.
char board_winner(const Board& board);
