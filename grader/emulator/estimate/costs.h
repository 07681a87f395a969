#pragma once

#include "child/card.h"
#include "emulator/estimate/usage.h"
#include "emulator/ptx/instruction.h"

namespace warpwise::emulator::estimate {

/// What is left of a PTX instruction once ptxas has made machine code of it.
struct InstructionCost {
    double slots = 0;              ///< of its scheduler. A fraction, if it is often folded into another instruction
    Resource unit = issue_cycles;  ///< that it needs besides, if any
    double unit_cycles = 0;
    double latency = 0;  ///< for an access to memory, that depends on the address, and is not here
};

InstructionCost cost_of(const ptx::Instruction& instruction, const Card& card);

/// "ld" for "ld.global.f32".
std::string_view opcode_of(const ptx::Instruction& instruction);

bool has_modifier(const ptx::Instruction& instruction, std::string_view modifier);

inline bool is_register(ptx::Slot slot) { return slot.bits != 0 && slot.offset < ptx::Slot::constant_flag; }

/// A register's number in its frame.
inline uint32_t row_of(ptx::Slot slot) { return slot.offset / ptx::Slot::row_bytes; }

}  // namespace warpwise::emulator::estimate
