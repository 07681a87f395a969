// expect: unsupported
__global__ void fence() {
    asm volatile("wgmma.fence.sync.aligned;");  // <-- here
}

int main() { fence<<<1, 128>>>(); }
