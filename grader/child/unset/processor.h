#pragma once

#include <cstdint>

/// What following a value needs to know of the processor's registers and calling convention.
namespace warpwise::unset {

using Register = int8_t;

constexpr Register no_register = -1;

#if defined(__x86_64__)

constexpr int register_count = 32;  // the general ones by their numbers, then the vector ones
constexpr Register first_vector = 16, stack_pointer = 4, frame_pointer = 5;
constexpr Register link_register = no_register;  // a call pushes its return address
constexpr Register argument_registers[] = {7, 6, 2, 1, 8, 9, 16, 17, 18, 19, 20, 21, 22, 23};
constexpr Register result_registers[] = {0, first_vector};

/// A function's variables lie below its frame pointer.
constexpr bool has_variables_above_frame_pointer = false;
constexpr int most_bytes_returned_in_registers = 16;

#elif defined(__aarch64__)

constexpr int register_count = 64;  // x0 to x30, sp, then v0 to v31
constexpr Register first_vector = 32, stack_pointer = 31, frame_pointer = 29, link_register = 30;
constexpr Register argument_registers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 32, 33, 34, 35, 36, 37, 38, 39};
constexpr Register result_registers[] = {0, first_vector};

constexpr bool has_variables_above_frame_pointer = true;
constexpr int most_bytes_returned_in_registers = 32;  // four doubles

#else
#error "Warpwise runs on x86-64 and 64-bit Arm"
#endif

/// The registers that x86-64's divisions and string instructions imply.
constexpr Register rax = 0, rcx = 1, rdx = 2, rsi = 6, rdi = 7;

/// Where a function's variables end, given its frame pointer and its caller's.
constexpr uintptr_t frame_end(uintptr_t frame, uintptr_t callers_frame) {
    constexpr uintptr_t largest_frame = 8 << 20;  // further off, the caller is on another stack or keeps no frame
    return has_variables_above_frame_pointer && callers_frame - frame < largest_frame ? callers_frame : frame;
}

}  // namespace warpwise::unset
