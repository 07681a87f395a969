#include <iostream>
#include <limits>

int main() {
    std::cout << "int: " << sizeof(int) << " bytes, from " << std::numeric_limits<int>::min()
              << " to " << std::numeric_limits<int>::max() << "\n";
    std::cout << "long long: " << sizeof(long long) << " bytes, up to "
              << std::numeric_limits<long long>::max() << "\n";
    return 0;
}
