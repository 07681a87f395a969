// expect: unsupported
__global__ void paint(cudaSurfaceObject_t surface) {
    surf1Dwrite(1, surface, 0);  // <-- here
}

int main() { paint<<<1, 1>>>(0); }
