#include <iostream>

int main() {
    int month = 0;
    int year = 0;
    std::cin >> month >> year;

    // @solution
    const bool leap = (year % 4 == 0 && year % 100 != 0) || year % 400 == 0;
    switch (month) {
        case 1:
        case 3:
        case 5:
        case 7:
        case 8:
        case 10:
        case 12: std::cout << "31\n"; break;
        case 4:
        case 6:
        case 9:
        case 11: std::cout << "30\n"; break;
        case 2: std::cout << (leap ? 29 : 28) << '\n'; break;
        default: std::cout << "no such month\n"; break;
    }
    // @starter
    // // TODO: print the number of days in that month, or "no such month".
    // @end
    return 0;
}
