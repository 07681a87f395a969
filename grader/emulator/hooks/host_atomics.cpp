// The atomics of host code, as in std::atomic and std::shared_ptr. They stay real ones, and order host threads.

#include <cstdint>

#include "emulator/hooks/host_threads.h"

namespace {

/// Lives for the length of one atomic operation.
class Synchronising {
public:
    explicit Synchronising(const void* object) : object_(object) { warpwise::emulator::release_clock(object); }
    ~Synchronising() { warpwise::emulator::acquire_clock(object_); }

private:
    const void* object_;
};

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
// clang-format off
#define DEFINE_UPDATE(bits, T, name, built_in) \
    T __tsan_atomic##bits##_##name(T* p, T value, int) { \
        const Synchronising scope(p); \
        return built_in(p, value, __ATOMIC_SEQ_CST); \
    }
#define DEFINE_FETCH(bits, T, operation) DEFINE_UPDATE(bits, T, fetch_##operation, __atomic_fetch_##operation)
#define DEFINE_EXCHANGE(bits, T, strength) \
    bool __tsan_atomic##bits##_compare_exchange_##strength(T* p, T* expected, T value, int, int) { \
        const Synchronising scope(p); \
        return __atomic_compare_exchange_n(p, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
    }
#define DEFINE_ATOMICS(bits, T) \
    T __tsan_atomic##bits##_load(T* p, int) { \
        const T value = __atomic_load_n(p, __ATOMIC_SEQ_CST); \
        warpwise::emulator::acquire_clock(p); \
        return value; \
    } \
    void __tsan_atomic##bits##_store(T* p, T value, int) { \
        warpwise::emulator::release_clock(p); \
        __atomic_store_n(p, value, __ATOMIC_SEQ_CST); \
    } \
    DEFINE_UPDATE(bits, T, exchange, __atomic_exchange_n) \
    DEFINE_FETCH(bits, T, add) DEFINE_FETCH(bits, T, sub) DEFINE_FETCH(bits, T, and) DEFINE_FETCH(bits, T, or) \
    DEFINE_FETCH(bits, T, xor) DEFINE_FETCH(bits, T, nand) \
    DEFINE_EXCHANGE(bits, T, strong) DEFINE_EXCHANGE(bits, T, weak)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

DEFINE_ATOMICS(8, uint8_t)
DEFINE_ATOMICS(16, uint16_t)
DEFINE_ATOMICS(32, uint32_t)
DEFINE_ATOMICS(64, uint64_t)

void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int /*order*/) {}

}  // extern "C"
