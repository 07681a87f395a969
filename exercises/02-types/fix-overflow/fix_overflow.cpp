#include <iostream>

int main() {
    constexpr int bytes_per_voxel = 2;

    int width = 0;
    int height = 0;
    int slices = 0;
    std::cin >> width >> height >> slices;

    // TODO: these go wrong for large scans.
    const int voxels = width * height * slices;
    const int bytes = voxels * bytes_per_voxel;

    std::cout << voxels << " voxels\n";
    std::cout << bytes << " bytes\n";
    return 0;
}
