#include "warpwise_cuda/atomics.h"

#include <cstring>
#include <string_view>

#include "emulator/checkers/unset_values.h"
#include "emulator/execution/watchdog.h"
#include "emulator/hooks/access.h"

using namespace warpwise::emulator;

namespace {

template <class T, class Update>
T atomic(std::string_view name, const void* caller, T* address, bool is_probe, Update update) {
    Thread& thread = device_thread(name.data());
    if (name.ends_with("_block")) sites[thread.site(caller)].is_block_scoped = true;

    const Access access = atomic_access(thread, reinterpret_cast<uintptr_t>(address), sizeof(T), caller, is_probe);
    if (!name.starts_with("atomicExch")) check_value_is_set(access.address, sizeof(T), caller);
    warpwise::unset::mark_set(access.address, sizeof(T));

    const T old = *address;
    const T updated = update(old);
    *address = updated;

    // To the watchdog, an atomic that changes nothing is a poll.
    if (old == updated) {
        note_read(thread, access);
    } else {
        note_write(thread);
    }
    return old;
}

template <class T>
T compare_and_swap(const char* name, const void* caller, T* address, T expected, T value) {
    sites[device_thread(name).site(caller)].is_compare_and_swap = true;
    return atomic(name, caller, address, true, [&](T old) { return old == expected ? value : old; });
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define DEFINE_SCOPED(name, T, result)                                                 \
    T name(T* address, T value) {                                                      \
        return atomic(#name, __builtin_return_address(0), address, value == 0,         \
                      [&]([[maybe_unused]] T old) { return static_cast<T>(result); }); \
    }
#define DEFINE_ATOMIC(name, T, result) \
    DEFINE_SCOPED(name, T, result) DEFINE_SCOPED(name##_block, T, result) DEFINE_SCOPED(name##_system, T, result)
WARPWISE_ATOMICS(DEFINE_ATOMIC)

#define DEFINE_SCOPED_CAS(name, T)                                                             \
    T name(T* address, T expected, T value) {                                                  \
        return compare_and_swap(#name, __builtin_return_address(0), address, expected, value); \
    }
#define DEFINE_CAS(T) \
    DEFINE_SCOPED_CAS(atomicCAS, T) DEFINE_SCOPED_CAS(atomicCAS_block, T) DEFINE_SCOPED_CAS(atomicCAS_system, T)
WARPWISE_CAS_TYPES(DEFINE_CAS)
// NOLINTEND(bugprone-macro-parentheses)
