// Decodes x86-64.

#include <algorithm>
#include <string_view>

#include "child/unset/disassembler.h"

namespace warpwise::unset {
namespace {

using Form = Operand::Form;
using enum Operation;

struct Mnemonic {
    std::string_view name;
    Operation operation;
    uint8_t bytes = 0;  ///< that it moves, where its operands do not say
};

// clang-format off
constexpr Mnemonic mnemonics[] = {
    {"mov", move}, {"movabs", move}, {"movzx", move}, {"movaps", move}, {"movapd", move}, {"movups", move},
    {"movupd", move}, {"movdqa", move}, {"movdqu", move}, {"movd", move, 8}, {"movq", move, 8}, {"movss", move, 4},
    {"movsd", move, 8}, {"movlps", move, 8}, {"movlpd", move, 8}, {"movsx", move_signed}, {"movsxd", move_signed},
    {"xchg", exchange}, {"push", push}, {"pop", pop}, {"and", bit_and}, {"or", bit_or}, {"shl", shift_left},
    {"sal", shift_left}, {"shr", shift_right}, {"add", add}, {"sub", subtract}, {"imul", multiply},
    {"lea", load_address}, {"cmp", compare}, {"test", compare}, {"bt", compare}, {"comiss", compare},
    {"comisd", compare}, {"ucomiss", compare}, {"ucomisd", compare}, {"xor", toggle}, {"not", toggle},
    {"div", divide}, {"idiv", divide}, {"mul", divide}, {"leave", leave}, {"call", call}, {"ret", return_to_caller},
    {"jmp", jump}, {"nop", nothing}, {"endbr64", nothing}, {"ud2", unknown}};

// By how their names start.
constexpr Mnemonic families[] = {
    {"rep movs", copy_string}, {"rep stos", fill_string}, {"j", branch}, {"cvt", compute}, {"sqrt", compute},
    {"bs", compute}, {"movmsk", compute}, {"set", overwrite}, {"cmov", overwrite}, {"mov", overwrite},
    {"pinsr", overwrite}, {"pextr", overwrite}, {"punpck", overwrite}, {"unpck", overwrite}, {"pshuf", overwrite},
    {"shuf", overwrite}, {"psr", overwrite}, {"psl", overwrite}, {"fst", overwrite}, {"fist", overwrite}, {"f", nothing}};

constexpr std::string_view general_registers[][4] = {
    {"rax", "eax", "ax", "al"}, {"rcx", "ecx", "cx", "cl"}, {"rdx", "edx", "dx", "dl"}, {"rbx", "ebx", "bx", "bl"},
    {"rsp", "esp", "sp", "spl"}, {"rbp", "ebp", "bp", "bpl"}, {"rsi", "esi", "si", "sil"}, {"rdi", "edi", "di", "dil"},
    {"r8", "r8d", "r8w", "r8b"}, {"r9", "r9d", "r9w", "r9b"}, {"r10", "r10d", "r10w", "r10b"},
    {"r11", "r11d", "r11w", "r11b"}};
// clang-format on

class Decoder {
public:
    Instruction decode(uint64_t address) const {
        const cs_insn* decoded = capstone_.read(address);
        if (decoded == nullptr) return {};

        const cs_x86& details = decoded->detail->x86;
        const Mnemonic mnemonic = look_up(decoded->mnemonic);
        Instruction instruction{mnemonic.operation, static_cast<uint8_t>(decoded->size)};
        for (size_t i = 0; i < std::min<size_t>(details.op_count, std::size(instruction.operands)); ++i) {
            Operand& operand = instruction.operands[i] = convert(details.operands[i], address + decoded->size);
            if (mnemonic.bytes != 0) operand.bytes = std::min(operand.bytes, mnemonic.bytes);
        }
        return with_idioms(instruction, decoded->mnemonic);
    }

private:
    static Mnemonic look_up(std::string_view name) {
        for (const Mnemonic& mnemonic : mnemonics) {
            if (name == mnemonic.name) return mnemonic;
        }
        for (const Mnemonic& family : families) {
            if (name.starts_with(family.name)) return family;
        }
        return {name, update};
    }

    static Operand whole(Register which, uint8_t bytes) { return {Form::in_register, bytes, 0, which}; }

    /// Spells out operands that are implied, and finds the instructions that only clear a register.
    static Instruction with_idioms(Instruction instruction, std::string_view name) {
        auto& [first, second, third] = instruction.operands;
        const uint8_t length = instruction.length;
        if (name == "cdqe") return {move_signed, length, {whole(rax, 8), whole(rax, 4)}};
        if (name == "cwde") return {move_signed, length, {whole(rax, 4), whole(rax, 2)}};
        if (name == "cdq" || name == "cqo") return {overwrite, length, {whole(rdx, 8)}};

        const bool is_on_itself = first.form == Form::in_register && second.form == Form::in_register &&
                                  first.base == second.base && first.first_byte == second.first_byte;
        if (is_on_itself && (name.find("xor") != name.npos || name == "sub" || name == "sbb"))
            return {move, length, {first, {Form::immediate, first.bytes}}};
        if (instruction.operation == multiply && second.form == Form::none) instruction.operation = divide;
        return instruction;
    }

    Register number_of(x86_reg which) const {
        if (which >= X86_REG_XMM0 && which <= X86_REG_XMM15) return first_vector + (which - X86_REG_XMM0);
        if (which == X86_REG_AH || which == X86_REG_CH || which == X86_REG_DH)
            return which == X86_REG_AH ? rax : which == X86_REG_CH ? rcx : rdx;
        if (which == X86_REG_INVALID) return no_register;

        const std::string_view name = capstone_.register_name(which);
        for (size_t number = 0; number < std::size(general_registers); ++number) {
            if (std::ranges::count(general_registers[number], name) > 0) return static_cast<Register>(number);
        }
        return no_register;
    }

    Operand convert(const cs_x86_op& given, uint64_t next_instruction) const {
        if (given.type == X86_OP_IMM) return {.form = Form::immediate, .bytes = given.size, .number = given.imm};
        if (given.type == X86_OP_REG) {
            const bool is_high = given.reg == X86_REG_AH || given.reg == X86_REG_CH || given.reg == X86_REG_DH;
            const Register which = number_of(given.reg);
            return {which == no_register ? Form::opaque : Form::in_register, given.size, is_high, which};
        }

        const x86_op_mem& place = given.mem;
        Operand operand{Form::in_memory,
                        given.size,
                        0,
                        number_of(place.base),
                        number_of(place.index),
                        static_cast<uint8_t>(place.scale),
                        place.disp};
        if (place.base == X86_REG_RIP) operand.number += static_cast<int64_t>(next_instruction);
        const bool lacks_base =
            operand.base == no_register && place.base != X86_REG_INVALID && place.base != X86_REG_RIP;
        if (lacks_base || place.segment == X86_REG_FS) operand.form = Form::opaque;
        return operand;
    }

    const Disassembler capstone_{CS_ARCH_X86, CS_MODE_64};
};

}  // namespace

Instruction decode(uintptr_t address) {
    static const Decoder decoder;
    return decoder.decode(address);
}

bool sets_up_frame(uintptr_t function) {
    const Instruction& first = instruction_at(function);
    return first.operation == push && first.operands[0].base == frame_pointer;
}

}  // namespace warpwise::unset
