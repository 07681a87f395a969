#include <iostream>
#include <limits>

int main() {
    std::cout << "int: " << sizeof(int) << " bytes\n";
    std::cout << "  from " << std::numeric_limits<int>::min() << "\n";
    std::cout << "  to    " << std::numeric_limits<int>::max() << "\n";
    std::cout << "long long: " << sizeof(long long) << " bytes\n";
    std::cout << "  to    " << std::numeric_limits<long long>::max() << "\n";
    return 0;
}
