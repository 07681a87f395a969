// The C++ overloads of the runtime API. They also tell the emulator what C cannot: element types and array sizes.
#pragma once

#include "warpwise_cuda/api.h"

namespace warpwise_cuda {

/// `signature` is that of a template whose T is the element type.
cudaError_t note_element(cudaError_t status, void* const* pointer, const char* signature, size_t element_bytes);

/// The next copy may use at most `bytes` of the host array at `array`. With 0, it is a container and no array.
void note_array(const void* array, size_t bytes);

/// A fill was given a number that is no byte.
int fill_value(const char* function, double value);

template <class T>
concept real_number = __is_same(T, float) || __is_same(T, double);

/// These stand before and after a call whose result the program drops.
void discarding(const char* function);
void discarded();

cudaError_t best_block_size(int* grid, int* block, const void* kernel, size_t dynamic_shared_bytes, int limit);

template <class T>
inline constexpr size_t size_of = sizeof(T);
template <>
inline constexpr size_t size_of<void> = 0;

template <class T>
cudaError_t typed(cudaError_t status, T** pointer) {
    return note_element(status, (void* const*)pointer, __PRETTY_FUNCTION__, size_of<T>);
}

/// As `&values` does, where `values.data()` was meant.
template <class T>
concept points_to_container = requires(T pointer) {
    pointer->data(), pointer->capacity();
};

/// One side of a copy: converts as `Pointer` does, and notes the size of an array on the way.
template <class Pointer, class T>
Pointer side(T&& value) {
    if constexpr (points_to_container<T>) note_array(value, 0);
    return value;
}
template <class Pointer, class T, size_t N>
Pointer side(T (&array)[N]) {
    note_array(array, sizeof array);
    return array;
}

template <class T>
inline constexpr bool is_array = points_to_container<T>;
template <class T, size_t N>
inline constexpr bool is_array<T (&)[N]> = true;

}  // namespace warpwise_cuda

template <class T>
cudaError_t cudaMalloc(T** pointer, size_t bytes) {
    return warpwise_cuda::typed(cudaMalloc((void**)pointer, bytes), pointer);
}
template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width_bytes, size_t height) {
    return warpwise_cuda::typed(cudaMallocPitch((void**)pointer, pitch, width_bytes, height), pointer);
}
template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
    return warpwise_cuda::typed(cudaMallocAsync((void**)pointer, bytes, stream), pointer);
}
template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
    return warpwise_cuda::typed(cudaMallocManaged((void**)pointer, bytes, flags), pointer);
}
template <class T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
    return warpwise_cuda::typed(cudaHostAlloc((void**)pointer, bytes, flags), pointer);
}
template <class T>
cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) {
    return warpwise_cuda::typed(cudaHostAlloc((void**)pointer, bytes, flags), pointer);
}
template <class T>
cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
    return cudaHostGetDevicePointer((void**)on_device, on_host, flags);
}

template <class To, class From>
requires(warpwise_cuda::is_array<To> || warpwise_cuda::is_array<From>) cudaError_t
    cudaMemcpy(To&& to, From&& from, size_t bytes, cudaMemcpyKind kind) {
    return cudaMemcpy(warpwise_cuda::side<void*>(to), warpwise_cuda::side<const void*>(from), bytes, kind);
}
template <class To, class From>
requires(warpwise_cuda::is_array<To> || warpwise_cuda::is_array<From>) cudaError_t
    cudaMemcpyAsync(To&& to, From&& from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream = nullptr) {
    return cudaMemcpyAsync(warpwise_cuda::side<void*>(to), warpwise_cuda::side<const void*>(from), bytes, kind, stream);
}

template <warpwise_cuda::real_number Real>
cudaError_t cudaMemset(void* to, Real value, size_t bytes) {
    return cudaMemset(to, warpwise_cuda::fill_value("cudaMemset", value), bytes);
}
template <warpwise_cuda::real_number Real>
cudaError_t cudaMemsetAsync(void* to, Real value, size_t bytes, cudaStream_t stream = nullptr) {
    return cudaMemsetAsync(to, warpwise_cuda::fill_value("cudaMemsetAsync", value), bytes, stream);
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return cudaMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = nullptr) {
    return cudaMemcpyToSymbolAsync((const void*)&symbol, from, bytes, offset, kind, stream);
}
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = nullptr) {
    return cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, bytes, offset, kind, stream);
}
template <class T>
cudaError_t cudaGetSymbolAddress(void** pointer, const T& symbol) {
    return cudaGetSymbolAddress(pointer, (const void*)&symbol);
}
template <class T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
    return cudaGetSymbolSize(bytes, (const void*)&symbol);
}

// The forms of CUDA 12.
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t stream = nullptr);
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, int device);

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags);

template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute attribute, int value) {
    return cudaFuncSetAttribute((const void*)kernel, attribute, value);
}
template <class... Parameters>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, void (*kernel)(Parameters...)) {
    return cudaFuncGetAttributes(attributes, (const void*)kernel);
}
template <class... Parameters>
cudaError_t cudaFuncSetCacheConfig(void (*kernel)(Parameters...), cudaFuncCache preference) {
    return cudaFuncSetCacheConfig((const void*)kernel, preference);
}
template <class... Parameters>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, void (*kernel)(Parameters...), int block_size,
                                                          size_t dynamic_shared_bytes) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, block_size, dynamic_shared_bytes);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, Kernel kernel, size_t dynamic_shared_bytes = 0,
                                               int limit = 0) {
    return warpwise_cuda::best_block_size(grid, block, (const void*)kernel, dynamic_shared_bytes, limit);
}
