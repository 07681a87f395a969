// expect: check "it prints both numbers and their sum"
#include <iostream>

int main() {
    int first = 0;
    int second = 0;
    int sum = first + second;
    std::cin >> first >> second;
    std::cout << first << " + " << second << " = " << sum << "\n";
    return 0;
}
