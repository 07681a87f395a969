#include "child/unset/functions.h"

#include <unwind.h>

#include "child/unset/instruction.h"

// From the linker.
extern "C" char __start_warpwise_hooks[], __stop_warpwise_hooks[];
extern "C" __attribute__((weak)) char __start_warpwise_transparent[], __stop_warpwise_transparent[];

namespace warpwise::unset {
namespace {

bool lies_between(uintptr_t address, const char* start, const char* stop) {
    return address >= reinterpret_cast<uintptr_t>(start) && address < reinterpret_cast<uintptr_t>(stop);
}

/// Such a function sets up a frame, and calls a hook before any function but AddressSanitizer's one for that frame.
bool opens_with_hook(uintptr_t address) {
    constexpr int longest_opening = 400;
    if (!sets_up_frame(address)) return false;

    for (int count = 0, other_calls = 0; count < longest_opening && other_calls < 2; ++count) {
        const Instruction& instruction = instruction_at(address).last();
        if (instruction.operation == Operation::unknown || instruction.operation == Operation::return_to_caller) break;
        if (instruction.operation == Operation::call && is_hook(instruction.operands[0].number)) return true;
        other_calls += instruction.operation == Operation::call ? 1 : 0;
        address += instruction.length;
    }
    return false;
}

/// Remembers the answers for the addresses that a thread has lately asked about.
template <bool (*question)(uintptr_t)>
bool remembered(uintptr_t address) {
    constexpr size_t slots = 251;
    static thread_local uintptr_t answers[slots];  // an address, doubled, plus its answer
    uintptr_t& answer = answers[address % slots];
    if (answer >> 1 != address) answer = address << 1 | uintptr_t{question(address)};
    return (answer & 1) != 0;
}

bool is_inside_followed(uintptr_t address) {
    return is_followed(reinterpret_cast<uintptr_t>(_Unwind_FindEnclosingFunction(reinterpret_cast<void*>(address))));
}

}  // namespace

bool is_hook(uintptr_t function) { return lies_between(function, __start_warpwise_hooks, __stop_warpwise_hooks); }

bool is_followed(uintptr_t function) {
    return lies_between(function, __start_warpwise_transparent, __stop_warpwise_transparent) ||
           remembered<opens_with_hook>(function);
}

bool returns_to_followed(uintptr_t return_address) { return remembered<is_inside_followed>(return_address); }

}  // namespace warpwise::unset
