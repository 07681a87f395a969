#pragma once

#include <cstddef>
#include <cstdint>

#include "child/unset/processor.h"

/// The processor's instructions, reduced to what following a value needs. x86_64.cpp and aarch64.cpp decode them.
namespace warpwise::unset {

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
    end_frame,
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

    /// An instruction that does several things is a chain of these, of which only the last may decide where to go on.
    const Instruction* then = nullptr;

    const Instruction& last() const { return then != nullptr ? then->last() : *this; }
};

/// The instruction at an address of the program's own code.
const Instruction& instruction_at(uintptr_t address);

/// Whether the function that starts here begins as an unoptimised one does, by setting up its frame pointer.
bool sets_up_frame(uintptr_t function);

}  // namespace warpwise::unset
