#include "emulator/api/arrays.h"

#include <algorithm>

#include "emulator/api/copies.h"
#include "emulator/api/runtime.h"
#include "emulator/diagnostics.h"

using namespace warpwise::emulator;

namespace {

constexpr unsigned layered_flag = 1;
constexpr unsigned cubemap_flag = 4;

std::deque<cudaArray>& arrays = *new std::deque<cudaArray>;

/// A handle is one more than its index.
std::deque<Texture>& textures = *new std::deque<Texture>;

bool is_valid_format(const cudaChannelFormatDesc& format) {
    const bool is_of_one_size =
        (format.y == 0 || format.y == format.x) && format.z == format.w && (format.z == 0 || format.z == format.x);
    const bool has_size = format.x == 32 || format.x == 16 || (format.x == 8 && format.f != cudaChannelFormatKindFloat);
    return is_of_one_size && has_size && format.f <= cudaChannelFormatKindFloat;
}

bool is_cubemap(cudaExtent extent, bool is_layered) {
    const bool has_faces =
        is_layered ? extent.depth != 0 && extent.depth % cubemap_faces == 0 : extent.depth == cubemap_faces;
    return has_faces && extent.width == extent.height;
}

bool is_array(const cudaArray* array) {
    return std::ranges::any_of(arrays, [&](const cudaArray& each) { return &each == array; });
}

Rows rows_in(const cudaArray& array, size_t column_bytes, size_t row) {
    const cudaPitchedPtr volume = array.volume();
    return {static_cast<char*>(volume.ptr) + row * volume.pitch + column_bytes, volume.pitch};
}

struct ArrayCopy {
    const char* function;
    const cudaArray* array;
    size_t column_bytes, row;
    bool is_to_array;
};

/// With no pitch for the other side, it is one run of bytes, however many of the array's rows that takes.
cudaError_t copy_with_array(const ArrayCopy& copy, Rows other, size_t width, size_t rows, cudaMemcpyKind kind,
                            std::optional<cudaStream_t> stream = {}) {
    return api(copy.function, [&] {
        if (!is_array(copy.array)) return cudaErrorInvalidResourceHandle;
        Rows own = rows_in(*copy.array, copy.column_bytes, copy.row);
        if (other.pitch == 0) own.pitch = other.pitch = width;
        return copy_rows(copy.function, copy.is_to_array ? own : other, copy.is_to_array ? other : own, width, rows,
                         kind, stream);
    });
}

/// Nothing if the resource does not lie in memory that the device can read.
std::optional<Texture> texture_over(const cudaResourceDesc& resource) {
    if (resource.type == cudaResourceTypeArray) {
        const auto* array = static_cast<const cudaArray*>(resource.memory);
        if (!is_array(array)) return std::nullopt;
        return Texture{array->storage, array->volume(), std::max<size_t>(array->extent.depth, 1), array->format};
    }

    Allocation* const storage = memory.near(resource.memory);
    if (storage == nullptr || storage->space == Space::host || !is_valid_format(resource.format)) return std::nullopt;
    const bool is_linear = resource.type == cudaResourceTypeLinear;
    const cudaPitchedPtr volume =
        is_linear ? cudaPitchedPtr{resource.memory, 0, resource.width / resource.format.bytes(), 1}
                  : cudaPitchedPtr{resource.memory, resource.pitch, resource.width, resource.height};
    return Texture{storage, volume, 1, resource.format, {}, is_linear};
}

cudaError_t destroy_object(const char* function, uint64_t handle) {
    return api(function, [&] {
        if (find_texture(handle) != nullptr) textures[handle - 1].destroyed_at = sites.here();
        return cudaSuccess;
    });
}

}  // namespace

const Texture* warpwise::emulator::find_texture(uint64_t handle) {
    return handle - 1 < textures.size() ? &textures[handle - 1] : nullptr;
}

extern "C" {

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned flags) {
    return api(__func__, [&] {
        if (format == nullptr || !is_valid_format(*format)) return cudaErrorInvalidChannelDescriptor;
        if (array == nullptr || extent.width == 0) return cudaErrorInvalidValue;
        if ((flags & cubemap_flag) != 0 && !is_cubemap(extent, (flags & layered_flag) != 0))
            return cudaErrorInvalidValue;

        void* data = nullptr;
        const size_t elements = extent.width * std::max<size_t>(extent.height, 1) * std::max<size_t>(extent.depth, 1);
        const cudaError_t status =
            allocate_for_call(&data, elements * format->bytes(), Space::device, "cudaMallocArray");
        if (status != cudaSuccess) return status;
        memory.near(data)->maker = Maker::cuda_malloc_array;
        return set_result(array, &arrays.emplace_back(cudaArray{memory.near(data), *format, extent, flags}));
    });
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width, size_t height,
                            unsigned flags) {
    return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    return api(__func__, [&] {
        if (!is_array(array)) return array == nullptr ? cudaSuccess : cudaErrorInvalidResourceHandle;
        const cudaError_t earlier = wait_for_device();
        return earlier != cudaSuccess
                   ? earlier
                   : free_allocation(array->storage->data(), Maker::cuda_malloc_array, "cudaFreeArray", sites.here());
    });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, const cudaArray* array) {
    return api(__func__,
               [&] { return is_array(array) ? set_result(format, array->format) : cudaErrorInvalidResourceHandle; });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t column, size_t row, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
    return copy_with_array({__func__, to, column, row, true}, {from, 0}, bytes, 1, kind);
}

cudaError_t cudaMemcpyFromArray(void* to, const cudaArray* from, size_t column, size_t row, size_t bytes,
                                cudaMemcpyKind kind) {
    return copy_with_array({__func__, from, column, row, false}, {to, 0}, bytes, 1, kind);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t column, size_t row, const void* from, size_t pitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
    return copy_with_array({__func__, to, column, row, true}, {from, pitch}, width, height, kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t column, size_t row, const void* from, size_t pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_with_array({__func__, to, column, row, true}, {from, pitch}, width, height, kind, stream);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, const cudaArray* from, size_t column, size_t row,
                                  size_t width, size_t height, cudaMemcpyKind kind) {
    return copy_with_array({__func__, from, column, row, false}, {to, pitch}, width, height, kind);
}

cudaError_t cudaCreateTextureObject(unsigned long long* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const void* view) {
    return api(__func__, [&] {
        if (resource == nullptr || sampling == nullptr) return cudaErrorInvalidValue;
        if (view != nullptr || sampling->sRGB != 0 || sampling->seamlessCubemap != 0)
            refuse("a texture with a view, in sRGB, or with seamless faces", sites.here());

        std::optional<Texture> texture = texture_over(*resource);
        if (!texture) return cudaErrorInvalidValue;
        const bool has_integers = texture->format.f != cudaChannelFormatKindFloat;
        const bool normalises = sampling->readMode == cudaReadModeNormalizedFloat;
        if (normalises && (!has_integers || texture->format.x == 32)) return cudaErrorInvalidNormSetting;
        if (sampling->filterMode == cudaFilterModeLinear && has_integers && !normalises)
            return cudaErrorInvalidFilterSetting;

        texture->sampling = *sampling;
        if (resource->type == cudaResourceTypeArray &&
            (static_cast<const cudaArray*>(resource->memory)->flags & cubemap_flag) != 0)
            texture->sampling.normalizedCoords = 1;  // a face is always measured from 0 to 1
        textures.push_back(*texture);
        return set_result<unsigned long long>(handle, textures.size());
    });
}

cudaError_t cudaCreateSurfaceObject(unsigned long long* handle, const cudaResourceDesc* resource) {
    return api(__func__, [&] {
        if (resource == nullptr || resource->type != cudaResourceTypeArray) return cudaErrorInvalidValue;
        const std::optional<Texture> surface = texture_over(*resource);
        if (!surface) return cudaErrorInvalidValue;

        textures.emplace_back(*surface).is_surface = true;
        return set_result<unsigned long long>(handle, textures.size());
    });
}

cudaError_t cudaDestroyTextureObject(unsigned long long handle) { return destroy_object(__func__, handle); }
cudaError_t cudaDestroySurfaceObject(unsigned long long handle) { return destroy_object(__func__, handle); }

}  // extern "C"
