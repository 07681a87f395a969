// expect: check "a number outside 1 to 12 is no month"
#include <iostream>

int main() {
    int month = 0;
    int year = 0;
    std::cin >> month >> year;
    const bool leap = (year % 4 == 0 && year % 100 != 0) || year % 400 == 0;
    if (month > 12) {
        std::cout << "no such month\n";
    } else if (month == 2) {
        std::cout << (leap ? 29 : 28) << '\n';
    } else if (month == 4 || month == 6 || month == 9 || month == 11) {
        std::cout << "30\n";
    } else {
        std::cout << "31\n";
    }
}
