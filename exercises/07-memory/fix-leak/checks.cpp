#include <warpwise/checks.h>

#include "fix_leak.h"

using namespace warpwise;

namespace {

/// The numbers below `count`, in a random order.
std::vector<int> shuffled(int count) {
    std::vector<int> tickets(count);
    for (int i = 0; i < count; ++i) {
        const int other = random_int(0, i);
        tickets[i] = tickets[other];
        tickets[other] = i;
    }
    return tickets;
}

void expect_repeat(const std::vector<int>& tickets, int limit, int expected) {
    given(text("the tickets ", tickets, " and limit = ", limit));
    expect_equal(first_repeat(tickets.data(), tickets.size(), limit), expected);
}

}  // namespace

CORRECTNESS_CHECK("first_repeat gives -1 and leaks nothing when all tickets differ", 0) {
    for (const int count : {0, 1, 2, 9, 300}) {
        expect_repeat(shuffled(count), count + random_int(1, 9), -1);
    }
}

CORRECTNESS_CHECK("first_repeat finds a repeat and leaks nothing", 4) {
    expect_repeat({0, 0}, 1, 0);
    for (const int count : {2, 9, 300, static_cast<int>(task_limit("count")) - 2}) {
        std::vector<int> tickets = shuffled(count);
        const int repeat = tickets[random_int(1, count - 1)];
        const int later_repeat = tickets[0];
        tickets.push_back(repeat);
        tickets.push_back(later_repeat);
        expect_repeat(tickets, count, repeat);
    }
    expect_repeat({3, 1, 4, 1, 3}, 5, 1);
    const int limit = static_cast<int>(task_limit("limit"));
    expect_repeat({limit - 1, 0, limit / 2, limit - 1}, limit, limit - 1);
}

CORRECTNESS_CHECK("pascal gives the right numbers and leaks nothing", 4) {
    for (const int row : {0, 1, 2, 4, random_int(5, 39), static_cast<int>(task_limit("row"))}) {
        long long expected = 1;
        for (int position = 0; position <= row; ++position) {
            given(text("row = ", row, " and position = ", position));
            expect_equal(pascal(row, position), expected);
            expected = expected * (row - position) / (position + 1);
        }
    }
}
