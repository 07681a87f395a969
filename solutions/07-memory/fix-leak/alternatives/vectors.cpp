#include <vector>

#include "fix_leak.h"

int first_repeat(const int* tickets, std::size_t count, int limit) {
    std::vector<bool> seen(limit);
    for (std::size_t i = 0; i < count; ++i) {
        if (seen[tickets[i]]) return tickets[i];
        seen[tickets[i]] = true;
    }
    return -1;
}

long long pascal(int row, int position) {
    std::vector<long long> numbers(row + 1);
    numbers[0] = 1;
    for (int r = 1; r <= row; ++r) {
        for (int i = r; i > 0; --i) numbers[i] += numbers[i - 1];
    }
    return numbers[position];
}
