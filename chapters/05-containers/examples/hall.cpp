#include <array>
#include <iostream>

// @begin hall
constexpr int rows = 3;
constexpr int seats = 5;

struct Hall {
    bool taken[rows][seats] = {};
};

void draw(const Hall& hall) {
    for (int row = 0; row < rows; ++row) {
        for (int seat = 0; seat < seats; ++seat) {
            std::cout << (hall.taken[row][seat] ? 'X' : '.');
        }
        std::cout << '\n';
    }
}
// @end hall

int main() {
    // @begin use
    Hall hall;
    hall.taken[1][3] = true;
    draw(hall);

    const std::array<int, rows> prices = {6, 8, 11};
    std::cout << "The back row costs " << prices[prices.size() - 1] << '\n';
    // @end use
}
