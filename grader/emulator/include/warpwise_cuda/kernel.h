// The built-in variables, and what the translator's output calls.
#pragma once

#include <initializer_list>

#include "warpwise_cuda/api.h"
#include "warpwise_cuda/limits.h"

namespace warpwise_cuda {

/// Stands in for dim3, whose constructors would stop GCC from treating a const one as read-only.
struct Extent : uint3 {};

}  // namespace warpwise_cuda

// They are const here, so that reading them is not traced. The emulator sets them under these other names.
#ifndef WARPWISE_BUILDING_EMULATOR
extern const uint3 threadIdx __asm__("warpwise_thread_index");
extern const uint3 blockIdx __asm__("warpwise_block_index");
extern const warpwise_cuda::Extent blockDim __asm__("warpwise_block_size");
extern const warpwise_cuda::Extent gridDim __asm__("warpwise_grid_size");
#endif
constexpr int warpSize = 32;

void __syncthreads();
int __syncthreads_count(int predicate);
int __syncthreads_and(int predicate);
int __syncthreads_or(int predicate);
void __threadfence();
void __threadfence_block();
void __threadfence_system();
void __trap();
void __nanosleep(unsigned nanoseconds);
long long clock64();

#define __builtin_assume(condition) ((void)0)

namespace warpwise_cuda {

/// `k<<<g, b>>>(x)` becomes `(configure(g, b), k(x), launched())`.
void configure(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr);

void launched();

struct KernelBody {
    const char* signature;
    unsigned most_threads;  ///< from __launch_bounds__, or 0
    const void* closure;    ///< holds the parameters; each thread gets a copy of its bytes
    size_t closure_bytes;
    void (*call)(void* closure);
    const void* inside_kernel;  ///< an address in the kernel's function, which identifies it
};

void launch(const KernelBody& body);

/// A kernel's body becomes a lambda that is handed to this.
template <class Body>
void kernel(const char* signature, unsigned most_threads, const Body& body) {
    static_assert(fits_parameters<Body>, "warpwise-limit: parameters");
    launch({signature, most_threads, &body, sizeof body, [](void* copy) { (*static_cast<Body*>(copy))(); },
            __builtin_return_address(0)});
}

/// Stands before each kernel's definition.
int define_kernel(const char* name);

/// A kernel with a __restrict__ parameter lists its pointers before it is launched.
struct PointerArgument {
    PointerArgument(const volatile void* address, const char* name, bool is_restricted)
        : address(address), name(name), is_restricted(is_restricted), is_writable(false) {}
    PointerArgument(volatile void* address, const char* name, bool is_restricted)
        : address(address), name(name), is_restricted(is_restricted), is_writable(true) {}

    const volatile void* address;
    const char* name;
    bool is_restricted;
    bool is_writable;
};
void note_pointers(std::initializer_list<PointerArgument> pointers);

/// Wraps each element of an `extern __shared__` array, where there are several. An array of vectors is left out: it is
/// declared to see the others' elements four at a time.
void note_shared_name(const volatile void* element, const char* array);
template <class T>
T& named_element(T& element, const char* array) {
    if constexpr (!__is_class(T)) note_shared_name(&element, array);
    return element;
}

/// Stands for the product in `a * b / gridDim.x`, which must not wrap round.
void check_share(unsigned a, unsigned b);
template <class A, class B>
__attribute__((always_inline)) inline auto share_product(A a, B b) {
    if constexpr (__is_same(decltype(a * b), unsigned) && !__is_class(A) && !__is_class(B)) check_share(a, b);
    return a * b;
}

/// Stands before a kernel's closing brace, so that leaving by `return` can be told from reaching the end.
void reached_end();

/// These open the bodies of functions that only one side may call.
void host_only(const char* name);
void device_only(const char* name);

/// Wrap a stream of the host's, such as std::cout, in device code; and threadIdx and its kin in host code.
void host_object(const char* name);
void check_built_in(const void* variable);
template <class T>
T& built_in(T& variable) {
    check_built_in(&variable);
    return variable;
}

/// A const local is not traced, so one that copies a struct from memory is bound to this copy instead.
template <class T>
T copy_of(const T& value) {
    return value;
}
template <class T>
T copy_of(const volatile T& value) {
    return value;
}
template <class T, size_t Length>
T* copy_of(T (&row)[Length]) {
    return row;
}

constexpr size_t page_bytes = 4096;

/// Storage for a __shared__ variable, with room around it in which an overrun is still recognised.
template <size_t Bytes>
struct alignas(page_bytes) Shared {
    char before[page_bytes];
    char value[Bytes];
    char after[4 * page_bytes];
};

enum class Qualifier { shared, device, constant, managed };

int declare(Qualifier qualifier, const volatile void* address, size_t bytes, const char* name, const char* signature,
            size_t element_bytes);

template <class T>
int declare_elements(Qualifier qualifier, T* first, size_t bytes, const char* name) {
    return declare(qualifier, first, bytes, name, __PRETTY_FUNCTION__, sizeof(T));
}
template <class T, size_t Length>
int declare_elements(Qualifier qualifier, T (*first)[Length], size_t bytes, const char* name) {
    return declare_elements(qualifier, &(*first)[0], bytes, name);
}
template <class T>
int declare_variable(Qualifier qualifier, T& variable, const char* name) {
    return declare_elements(qualifier, __builtin_addressof(variable), sizeof variable, name);
}

constexpr size_t most_dynamic_shared_bytes = 99 * 1024;
extern Shared<most_dynamic_shared_bytes> dynamic_shared;

}  // namespace warpwise_cuda

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
    warpwise_cuda::configure(grid, block, shared_bytes, stream);
    struct Call {
        Call(void (*function)(Parameters...), Parameters*... values) { function(*values...); }
    };
    Call{kernel, static_cast<Parameters*>(*arguments++)...};  // braces evaluate from left to right
    return cudaPeekAtLastError();
}
