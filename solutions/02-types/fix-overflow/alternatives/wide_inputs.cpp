#include <cstddef>
#include <iostream>

int main() {
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t slices = 0;
    std::cin >> width >> height >> slices;
    const std::size_t voxels = width * height * slices;
    std::cout << voxels << " voxels\n" << voxels * 2 << " bytes\n";
}
