#include <iostream>

int main() {
    // @begin rebind
    int ridge = 116;
    int valley = 72;
    int& chosen = ridge;
    chosen = valley;
    chosen += 20;
    std::cout << "ridge " << ridge << ", valley " << valley << '\n';
    // @end rebind
}
