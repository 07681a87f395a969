// expect: undefined-behavior
#include <iostream>

int main() {
    int width = 0;
    int height = 0;
    int slices = 0;
    std::cin >> width >> height >> slices;
    const long long voxels = width * height * slices;  // <-- here
    std::cout << voxels << " voxels\n" << voxels * 2 << " bytes\n";
}
