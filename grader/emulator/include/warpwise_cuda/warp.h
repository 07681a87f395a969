// Shuffles, votes and the other operations of a warp.
#pragma once

#include <stddef.h>

namespace warpwise_cuda {

enum class Shuffle { index, up, down, butterfly };

/// Values go by address: a lane that only receives may pass a variable that it never set.
void shuffle(Shuffle kind, unsigned mask, const volatile void* value, void* result, size_t bytes, unsigned argument,
             int width);
unsigned match(unsigned mask, const volatile void* value, size_t bytes);

/// What a shuffle of a T returns: narrow integers widen to int.
template <class T>
using Widened = decltype(+T());

template <class T>
Widened<T> shuffled(Shuffle kind, unsigned mask, const volatile T& value, unsigned argument, int width) {
    T result;
    shuffle(kind, mask, &value, &result, sizeof(T), argument, width);
    return result;
}

}  // namespace warpwise_cuda

// A volatile operand is read here, so that the read is traced.
#define WARPWISE_SHUFFLE(name, kind)                                                                       \
    template <class T>                                                                                     \
    warpwise_cuda::Widened<T> name(unsigned mask, const T& value, int argument, int width = 32) {          \
        return warpwise_cuda::shuffled<T>(warpwise_cuda::Shuffle::kind, mask, value, argument, width);     \
    }                                                                                                      \
    template <class T>                                                                                     \
    warpwise_cuda::Widened<T> name(unsigned mask, const volatile T& value, int argument, int width = 32) { \
        return name(mask, T(value), argument, width);                                                      \
    }
WARPWISE_SHUFFLE(__shfl_sync, index)
WARPWISE_SHUFFLE(__shfl_up_sync, up)
WARPWISE_SHUFFLE(__shfl_down_sync, down)
WARPWISE_SHUFFLE(__shfl_xor_sync, butterfly)
#undef WARPWISE_SHUFFLE

void __syncwarp(unsigned mask = 0xFFFFFFFF);
unsigned __activemask();
unsigned __ballot_sync(unsigned mask, int predicate);
int __all_sync(unsigned mask, int predicate);
int __any_sync(unsigned mask, int predicate);
int __uni_sync(unsigned mask, int predicate);

template <class T>
unsigned __match_any_sync(unsigned mask, T value) {
    return warpwise_cuda::match(mask, &value, sizeof value);
}
template <class T>
unsigned __match_all_sync(unsigned mask, T value, int* all_equal) {
    *all_equal = __all_sync(mask, __match_any_sync(mask, value) == __ballot_sync(mask, 1));
    return *all_equal ? mask : 0;
}

int __reduce_add_sync(unsigned mask, int value);
int __reduce_min_sync(unsigned mask, int value);
int __reduce_max_sync(unsigned mask, int value);
unsigned __reduce_add_sync(unsigned mask, unsigned value);
unsigned __reduce_min_sync(unsigned mask, unsigned value);
unsigned __reduce_max_sync(unsigned mask, unsigned value);
unsigned __reduce_and_sync(unsigned mask, unsigned value);
unsigned __reduce_or_sync(unsigned mask, unsigned value);
unsigned __reduce_xor_sync(unsigned mask, unsigned value);
