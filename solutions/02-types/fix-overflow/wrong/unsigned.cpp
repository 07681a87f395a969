// expect: check "the voxels may be too many for an int"
#include <iostream>

int main() {
    unsigned width = 0;
    unsigned height = 0;
    unsigned slices = 0;
    std::cin >> width >> height >> slices;
    const unsigned voxels = width * height * slices;
    std::cout << voxels << " voxels\n" << voxels * 2 << " bytes\n";
}
