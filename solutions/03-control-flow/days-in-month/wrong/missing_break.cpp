// expect: check "every month of an ordinary year has its length"
#include <iostream>

int main() {
    int month = 0;
    int year = 0;
    std::cin >> month >> year;
    if (month < 1 || month > 12) {
        std::cout << "no such month\n";
        return 0;
    }
    const bool leap = (year % 4 == 0 && year % 100 != 0) || year % 400 == 0;
    int days = 0;
    switch (month) {
        case 2: days = leap ? 29 : 28; break;
        case 4:
        case 6:
        case 9:
        case 11: days = 30;
        default: days = 31;
    }
    std::cout << days << '\n';
}
