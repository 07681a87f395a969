#include "fix_leak.h"

// @starter
// // TODO: each of these functions leaks. Make them free all that they allocate.
//
// @end
int first_repeat(const int* tickets, std::size_t count, int limit) {
    bool* seen = new bool[limit]();
    for (std::size_t i = 0; i < count; ++i) {
        const int ticket = tickets[i];
        if (seen[ticket]) {
            // @solution
            delete[] seen;
            // @end
            return ticket;
        }
        seen[ticket] = true;
    }
    delete[] seen;
    return -1;
}

long long pascal(int row, int position) {
    long long* current = new long long[1];
    current[0] = 1;
    for (int r = 1; r <= row; ++r) {
        long long* next = new long long[r + 1];
        next[0] = 1;
        next[r] = 1;
        for (int i = 1; i < r; ++i) {
            next[i] = current[i - 1] + current[i];
        }
        // @solution
        delete[] current;
        // @end
        current = next;
    }
    const long long result = current[position];
    delete[] current;
    return result;
}
