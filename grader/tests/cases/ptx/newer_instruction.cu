// expect: unsupported
__global__ void fence() { asm volatile("wgmma.fence.sync.aligned;"); }

int main() { fence<<<1, 128>>>(); }
