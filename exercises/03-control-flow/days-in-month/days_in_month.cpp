#include <iostream>

int main() {
    int month = 0;
    int year = 0;
    std::cin >> month >> year;

    // TODO: print the number of days in that month, or "no such month".
    return 0;
}
