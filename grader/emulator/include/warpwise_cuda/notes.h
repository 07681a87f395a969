// How C++ tells the emulator what C cannot: element types and array sizes. It comes after the runtime's declarations,
// whether those are the emulator's or the toolkit's.
#pragma once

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
template <class Pointer, class T, size_t Length>
Pointer side(T (&array)[Length]) {
    note_array(array, sizeof array);
    return array;
}

template <class T>
inline constexpr bool is_array = points_to_container<T>;
template <class T, size_t Length>
inline constexpr bool is_array<T (&)[Length]> = true;

}  // namespace warpwise_cuda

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
