#include <iostream>

int main() {
    int month = 0;
    int year = 0;
    std::cin >> month >> year;
    if (month < 1 || month > 12) {
        std::cout << "no such month";
    } else if (month != 2) {
        std::cout << 30 + (month + month / 8) % 2;
    } else if (year % 100 == 0 ? year % 400 == 0 : year % 4 == 0) {
        std::cout << 29;
    } else {
        std::cout << 28;
    }
}
