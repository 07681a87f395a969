#pragma once

#include <cstddef>
#include <cstdint>

/// The processor's instructions, reduced to what following a value needs. x86_64.cpp decodes them.
namespace warpwise::unset {

using Register = int8_t;

constexpr Register no_register = -1;
constexpr int register_count = 32;  // the general ones by their numbers, then the vector ones

constexpr Register rax = 0, rcx = 1, rdx = 2, stack_pointer = 4, frame_pointer = 5, rsi = 6, rdi = 7, xmm0 = 16;
constexpr Register argument_registers[] = {rdi, rsi, rdx, rcx, 8, 9, 16, 17, 18, 19, 20, 21, 22, 23};
constexpr Register result_registers[] = {rax, xmm0};

struct Operand {
    enum class Form : uint8_t { none, in_register, immediate, in_memory, opaque };

    Form form = Form::none;
    uint8_t bytes = 0;
    uint8_t first_byte = 0;       ///< of the register: 1 for ah
    Register base = no_register;  ///< the register itself, or that of an address
    Register index = no_register;
    uint8_t scale = 1;
    int64_t number = 0;  ///< the immediate, or the displacement
};

enum class Operation : uint8_t {
    // These pass their operand on as it is.
    move,
    move_signed,
    exchange,
    push,
    pop,
    copy_string,
    // These are also how a compiler packs the members of a struct into one register.
    bit_and,
    bit_or,
    shift_left,
    shift_right,
    // These use their operands, and are worked out because addresses are made with them.
    add,
    subtract,
    multiply,
    load_address,
    // These use their operands, and their results are of no interest.
    compare,
    compute,  ///< writes its first operand
    update,   ///< reads it too
    toggle,   ///< exclusive or, and not
    divide,
    // These use nothing.
    overwrite,
    fill_string,
    nothing,
    // These decide where to go on.
    leave,
    call,
    return_to_caller,
    jump,
    branch,
    unknown,
};

struct Instruction {
    Operation operation = Operation::unknown;
    uint8_t length = 0;
    Operand operands[3];  ///< the destination first
};

/// The instruction at an address of the program's own code.
const Instruction& instruction_at(uintptr_t address);

}  // namespace warpwise::unset
