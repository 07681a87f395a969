#include <iomanip>
#include <iostream>

int main() {
    // @begin precision
    const int pixels = 123'456'789;
    std::cout << std::setprecision(17);
    std::cout << "as a float:  " << static_cast<float>(pixels) << "\n";
    std::cout << "as a double: " << static_cast<double>(pixels) << "\n";
    std::cout << "0.1 + 0.2:   " << 0.1 + 0.2 << "\n";
    // @end precision
    return 0;
}
