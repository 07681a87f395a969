#include <iostream>

int main() {
    // @solution
    int first = 0;
    int second = 0;
    std::cin >> first >> second;
    std::cout << first << " + " << second << " = " << first + second << "\n";
    // @starter
    // // TODO: read two whole numbers, and print a line such as  3 + 4 = 7
    // @end
    return 0;
}
