// expect: check "it reports success when it ends"
#include <iostream>

int main() {
    int first = 0;
    int second = 0;
    std::cin >> first >> second;
    int sum = first + second;
    std::cout << first << " + " << second << " = " << sum << "\n";
    return sum;
}
