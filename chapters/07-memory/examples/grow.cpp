#include <iostream>

int main() {
    const int count = 3;
    int* champions = new int[count]{6, 60, 840};

    // @begin grow
    int* bigger = new int[2 * count]();
    for (int i = 0; i < count; ++i) bigger[i] = champions[i];
    delete[] champions;
    champions = bigger;
    // @end grow

    champions[count] = 7560;
    for (int i = 0; i <= count; ++i) std::cout << champions[i] << "\n";
    delete[] champions;
    return 0;
}
