#include <iostream>

int main() {
    const int limit = 100;
    // @begin unset
    int* table = new int[limit + 1];
    for (int divisor = 1; divisor <= limit; ++divisor) {
        for (int n = divisor; n <= limit; n += divisor) ++table[n];
    }
    // @end unset
    std::cout << "60 has " << table[60] << " divisors\n";
    delete[] table;
    return 0;
}
