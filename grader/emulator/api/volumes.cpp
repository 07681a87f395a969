// Allocations, copies and fills in three dimensions, a slice at a time.

#include "warpwise_cuda/volumes.h"

#include "emulator/api/arrays.h"
#include "emulator/api/capture.h"
#include "emulator/api/copies.h"
#include "emulator/api/runtime.h"

using namespace warpwise::emulator;

namespace {

/// `corner.x` is in bytes.
Rows slice_of(const cudaPitchedPtr& volume, cudaPos corner, size_t slice) {
    const size_t row = (corner.z + slice) * volume.ysize + corner.y;
    return {static_cast<char*>(volume.ptr) + row * volume.pitch + corner.x, volume.pitch};
}

/// Widths and positions in an array are counted in its elements. This puts them in bytes, as for any other memory.
cudaMemcpy3DParms without_arrays(cudaMemcpy3DParms copy) {
    size_t element_bytes = 1;
    const auto convert = [&](cudaArray_t array, cudaPitchedPtr& volume, cudaPos& corner) {
        if (array == nullptr) return;
        element_bytes = array->format.bytes();
        volume = array->volume();
        corner.x *= element_bytes;
    };
    convert(copy.srcArray, copy.srcPtr, copy.srcPos);
    convert(copy.dstArray, copy.dstPtr, copy.dstPos);
    copy.extent.width *= element_bytes;
    return copy;
}

cudaError_t copy_volume(const char* function, const cudaMemcpy3DParms* given, std::optional<cudaStream_t> stream) {
    return api(function, [&] {
        if (given == nullptr) return cudaErrorInvalidValue;
        if (stream && is_captured(*stream)) {
            return capture(*stream, cudaGraphNodeTypeMemcpy,
                           [kept = *given](cudaStream_t own) { return cudaMemcpy3DAsync(&kept, own); });
        }

        const cudaMemcpy3DParms copy = without_arrays(*given);
        cudaError_t status = cudaSuccess;
        for (size_t z = 0; z < copy.extent.depth && status == cudaSuccess; ++z) {
            status = copy_rows(function, slice_of(copy.dstPtr, copy.dstPos, z), slice_of(copy.srcPtr, copy.srcPos, z),
                               copy.extent.width, copy.extent.height, copy.kind, stream);
        }
        return status;
    });
}

cudaError_t fill_volume(const char* function, const cudaPitchedPtr& volume, int byte, cudaExtent extent,
                        std::optional<cudaStream_t> stream) {
    cudaError_t status = cudaSuccess;
    for (size_t z = 0; z < extent.depth && status == cudaSuccess; ++z)
        status = fill_rows(function, slice_of(volume, {}, z), {byte}, extent.width, extent.height, stream);
    return status;
}

}  // namespace

cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch, size_t width, size_t height) {
    return {pointer, pitch, width, height};
}
cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) { return {width, height, depth}; }
cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }

cudaError_t cudaMalloc3D(cudaPitchedPtr* volume, cudaExtent extent) {
    cudaPitchedPtr made{nullptr, 0, extent.width, extent.height};
    const cudaError_t status = cudaMallocPitch(&made.ptr, &made.pitch, extent.width, extent.height * extent.depth);
    return status != cudaSuccess ? status : leave_api(set_result(volume, made));
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return copy_volume(__func__, copy, {}); }
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
    return copy_volume(__func__, copy, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr volume, int byte, cudaExtent extent) {
    return fill_volume(__func__, volume, byte, extent, {});
}
cudaError_t cudaMemset3DAsync(cudaPitchedPtr volume, int byte, cudaExtent extent, cudaStream_t stream) {
    return fill_volume(__func__, volume, byte, extent, stream);
}
