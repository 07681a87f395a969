// expect: clean
// Nothing of these libraries is used, but for the standard headers that they bring.
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <curand_kernel.h>
#include <mma.h>
#include <nvToolsExt.h>
#include <thrust/iterator/counting_iterator.h>

#include <cub/cub.cuh>
#include <cuda/std/atomic>

#if __has_include(<cudnn_absent.h>)
#include <cudnn_absent.h>
cudnnHandle_t handle;
#endif

using namespace nvcuda;
using namespace cub;

int main() {
    std::vector<uint8_t> values{2, 0, 1};
    std::sort(values.begin(), values.end());
    std::cout << "sorted\n";
    return values.front();
}
