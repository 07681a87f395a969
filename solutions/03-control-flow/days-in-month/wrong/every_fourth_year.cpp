// expect: check "a century is a leap year only if it is divisible by 400"
#include <iostream>

int main() {
    int month = 0;
    int year = 0;
    std::cin >> month >> year;
    if (month < 1 || month > 12) {
        std::cout << "no such month\n";
    } else if (month == 2) {
        std::cout << (year % 4 == 0 ? 29 : 28) << '\n';
    } else if (month == 4 || month == 6 || month == 9 || month == 11) {
        std::cout << "30\n";
    } else {
        std::cout << "31\n";
    }
}
