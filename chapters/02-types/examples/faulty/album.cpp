#include <iostream>

int main() {
    // @begin total
    int photo = 0;
    std::cin >> photo;

    long long total;
    total += photo;
    std::cout << total << " bytes in the album\n";
    // @end total
    return 0;
}
