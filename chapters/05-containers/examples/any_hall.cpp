#include <iostream>
#include <string>
#include <vector>

int main() {
    // @begin grid
    const std::vector<std::string> plan = {"XX..", ".XXX"};
    const int rows = static_cast<int>(plan.size());
    const int seats = static_cast<int>(plan[0].size());

    std::vector<std::vector<int>> paid(rows, std::vector<int>(seats, 0));
    for (int row = 0; row < rows; ++row) {
        for (int seat = 0; seat < seats; ++seat) {
            if (plan[row][seat] == 'X') paid[row][seat] = 6 + 2 * row;
        }
    }
    // @end grid
    std::cout << paid[1][3] << '\n';
}
