#pragma once

#include <capstone/capstone.h>

#include "child/unset/instruction.h"

namespace warpwise::unset {

/// Capstone. Most programs never load an unset value, so the library is opened only when one does.
class Disassembler {
public:
    Disassembler(cs_arch architecture, cs_mode mode);

    /// Null if it is no instruction. The next call overwrites it.
    const cs_insn* read(uint64_t address) const;

    const char* register_name(unsigned which) const { return register_name_(handle_, which); }

private:
    csh handle_ = 0;
    cs_insn* decoded_ = nullptr;
    decltype(cs_disasm_iter)* disassemble_ = nullptr;
    decltype(cs_reg_name)* register_name_ = nullptr;
};

/// Each processor's file defines it. instruction_at() calls it once for an address, from one thread at a time.
Instruction decode(uintptr_t address);

}  // namespace warpwise::unset
