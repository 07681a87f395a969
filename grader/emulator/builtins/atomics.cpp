#include "warpwise_cuda/atomics.h"

#include <cstring>

#include "emulator/execution/watchdog.h"
#include "emulator/hooks/access.h"

using namespace warpwise::emulator;

namespace {

template <class T, class Update>
T atomic(const char* name, const void* caller, T* address, Update update) {
    Thread& thread = device_thread(name);
    const Access access = atomic_access(thread, reinterpret_cast<uintptr_t>(address), sizeof(T), caller);
    const T old = *address;
    const T updated = update(old);
    *address = updated;
    if (old == updated) {
        note_read(thread, access);
    } else {
        note_write(thread);
    }
    return old;
}

template <class T>
T compare_and_swap(const void* caller, T* address, T expected, T value) {
    sites[device_thread("atomicCAS").site(caller)].is_compare_and_swap = true;
    return atomic("atomicCAS", caller, address, [&](T old) { return old == expected ? value : old; });
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define DEFINE_SCOPED(name, T, result)                                                 \
    T name(T* address, T value) {                                                      \
        return atomic(#name, __builtin_return_address(0), address,                     \
                      [&]([[maybe_unused]] T old) { return static_cast<T>(result); }); \
    }
#define DEFINE(name, T, result) \
    DEFINE_SCOPED(name, T, result) DEFINE_SCOPED(name##_block, T, result) DEFINE_SCOPED(name##_system, T, result)
WARPWISE_ATOMICS(DEFINE)

#define DEFINE_SCOPED_CAS(name, T)                                                      \
    T name(T* address, T expected, T value) {                                           \
        return compare_and_swap(__builtin_return_address(0), address, expected, value); \
    }
#define DEFINE_CAS(T) \
    DEFINE_SCOPED_CAS(atomicCAS, T) DEFINE_SCOPED_CAS(atomicCAS_block, T) DEFINE_SCOPED_CAS(atomicCAS_system, T)
WARPWISE_CAS_TYPES(DEFINE_CAS)
// NOLINTEND(bugprone-macro-parentheses)
