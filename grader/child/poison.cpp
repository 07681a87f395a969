#include "child/poison.h"

#include "warpwise/unset.h"

namespace warpwise::child {
namespace {

constexpr size_t remembered = 4093;           // a prime, so that the same variable on many stacks does not collide
constexpr unsigned char small_poison = 0xFD;  // never part of UTF-8 text, which a library may store unseen
uintptr_t small_variables[remembered];

}  // namespace

void fill_with_poison(void* memory, size_t bytes) {
    auto* at = static_cast<unsigned char*>(memory);
    unsigned char* const end = at + bytes;
    for (; at < end && reinterpret_cast<uintptr_t>(at) % 4 != 0; ++at) {
        *at = poison_byte(reinterpret_cast<uintptr_t>(at));
    }
    for (; end - at >= 4; at += 4) std::memcpy(at, &poison_word, 4);
    for (; at < end; ++at) *at = poison_byte(reinterpret_cast<uintptr_t>(at));
}

bool is_unset_small_variable(uintptr_t address, size_t bytes) {
    if (small_variables[address % remembered] != address) return false;
    for (uintptr_t at = address; at < address + bytes; ++at) {
        if (*reinterpret_cast<const unsigned char*>(at) != small_poison) return false;
    }
    return true;
}

void note_small_write(uintptr_t address) {
    if (small_variables[address % remembered] == address) small_variables[address % remembered] = 0;
}

}  // namespace warpwise::child

void warpwise_poison(const volatile void* variable, size_t bytes) noexcept {
    using namespace warpwise::child;
    if (bytes >= 4) return fill_with_poison(const_cast<void*>(variable), bytes);
    std::memset(const_cast<void*>(variable), small_poison, bytes);
    const auto address = reinterpret_cast<uintptr_t>(variable);
    small_variables[address % remembered] = address;
}
