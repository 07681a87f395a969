// expect: check "it prints both numbers and their sum"
#include <iostream>

int main() {
    int first = 0;
    int second = 0;
    std::cout << "Enter two numbers:\n";
    std::cin >> first >> second;
    std::cout << first << " + " << second << " = " << first + second << "\n";
    return 0;
}
