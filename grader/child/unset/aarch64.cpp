// Decodes 64-bit Arm. Capstone's text is read, since its structures for Arm differ between its versions.
//
// An Arm instruction may load a pair, shift an operand or move its base, so it becomes a chain of simpler ones. Those
// keep what is in between in two registers that the program may not use (toolchain/flags.cpp).

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <vector>

#include "child/unset/disassembler.h"

namespace warpwise::unset {
namespace {

using Form = Operand::Form;
using enum Operation;

constexpr uint8_t instruction_bytes = 4;
constexpr Register spare = 19, second_spare = 20;

Operand constant(uint64_t number) {
    return {.form = Form::immediate, .bytes = sizeof number, .number = static_cast<int64_t>(number)};
}

Operand in_register(Register which, uint8_t bytes) { return {Form::in_register, bytes, 0, which}; }

Operand narrowed(Operand operand, int64_t bytes) {
    operand.bytes = static_cast<uint8_t>(bytes);
    return operand;
}

uint64_t low_bits(int64_t count) { return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1; }

/// By the letter that Arm's names have for it, as in `w0`, `ldrb` or `sxth`.
uint8_t bytes_for(char letter) {
    switch (letter) {
        case 'b': return 1;
        case 'h': return 2;
        case 'w':
        case 's': return 4;
        case 'x':
        case 'd': return 8;
        default: return 16;
    }
}

/// A register or a number. One lane of a vector, and anything else, is opaque.
Operand operand_in(const std::string& word) {
    if (word.starts_with('#')) return constant(std::strtoull(word.c_str() + 1, nullptr, 0));
    if (word == "sp") return in_register(stack_pointer, 8);
    if (word == "fp") return in_register(frame_pointer, 8);
    if (word == "lr") return in_register(link_register, 8);
    if (word == "xzr" || word == "wzr") return narrowed(constant(0), bytes_for(word[0]));
    if (word.size() < 2 || word[1] < '0' || word[1] > '9' || word.ends_with(']')) return {Form::opaque};

    const bool is_general = word[0] == 'x' || word[0] == 'w';
    const auto number = static_cast<Register>(std::atoi(word.c_str() + 1) + (is_general ? 0 : first_vector));
    return in_register(number, word.ends_with(".8b") ? 8 : bytes_for(word[0]));
}

class Translation {
public:
    explicit Translation(const cs_insn& instruction) : name_(instruction.mnemonic), text_(instruction.op_str) {
        // "x0, [x1, w2, sxtw #2]!" has the words x0, x1, w2, sxtw and #2, and its address starts at the second.
        std::string word;
        for (const char c : text_ + " ") {
            const bool is_lane = (c == '[' && !word.empty()) || (c == ']' && word.find('[') != word.npos);
            if (c == '[' && !is_lane) address_at_ = words_.size();
            if (is_lane || std::string_view(" ,[]!").find(c) == word.npos) {
                word += c;
            } else if (!word.empty()) {
                words_.push_back(std::move(word));
                word.clear();
            }
        }
    }

    Instruction run() {
        if (!control() && !transfer() && !moves() && !bit_field() && !arithmetic()) the_rest();

        for (size_t i = steps_.size() - 1; i > 0; --i) steps_[i - 1].then = new Instruction(steps_[i]);
        return steps_.front();
    }

private:
    bool is(std::initializer_list<std::string_view> names) const { return std::ranges::count(names, name_) > 0; }

    Operand at(size_t index) const { return index < words_.size() ? operand_in(words_[index]) : Operand{}; }

    void emit(Operation operation, Operand first = {}, Operand second = {}, Operand third = {}) {
        steps_.push_back({operation, instruction_bytes, {first, second, third}});
    }

    /// The operand at `index`, after the shift or extension that the words after it ask for.
    Operand adjusted(size_t index, uint8_t bytes) {
        if (index + 1 >= words_.size()) return at(index);
        const std::string& how = words_[index + 1];
        const Operand result = in_register(second_spare, bytes);

        if (how.substr(1, 2) == "xt") {
            emit(how[0] == 's' ? move_signed : move, result, narrowed(at(index), bytes_for(how.back())));
        } else {
            emit(how == "asr" || how == "ror" ? compute : move, result, at(index));
        }
        if (index + 2 < words_.size()) emit(how == "lsr" ? shift_right : shift_left, result, at(index + 2));
        return result;
    }

    bool control() {
        const Operand target = at(words_.size() - 1);
        if (is({"cbz", "cbnz", "tbz", "tbnz"})) emit(compare, at(0));

        if (is({"cbz", "cbnz", "tbz", "tbnz"}) || name_.starts_with("b.")) {
            emit(branch, target);
        } else if (is({"b", "br"})) {
            emit(jump, target);
        } else if (is({"bl", "blr"})) {
            emit(call, target);
        } else if (is({"ret"})) {
            emit(return_to_caller);
        } else if (is({"brk", "udf"})) {
            emit(unknown);
        }
        return !steps_.empty();
    }

    /// Loads and stores.
    bool transfer() {
        if (address_at_ == 0) return false;
        const bool is_load = name_.starts_with("ld");
        const bool is_pair = is({"ldp", "stp", "ldpsw", "ldnp", "stnp"});
        if (text_.starts_with('{') || address_at_ != (is_pair ? 2U : 1U)) {
            emit(unknown);
            return true;
        }

        const bool is_signed = name_.ends_with("sb") || name_.ends_with("sh") || name_.ends_with("sw");
        const bool is_narrow = is_signed || name_.ends_with('b') || name_.ends_with('h');
        const Operand base = at(address_at_);
        const Operand offset = at(address_at_ + 1);
        const bool moves_before = text_.ends_with('!');
        const bool moves_after = !moves_before && !text_.ends_with(']');

        Operand place{Form::in_memory, is_narrow ? bytes_for(name_.back()) : at(0).bytes, 0, base.base};
        if (moves_before) {
            emit(add, base, offset);
        } else if (!moves_after && offset.form == Form::in_register) {
            place.index = adjusted(address_at_ + 1, sizeof(uint64_t)).base;
        } else if (!moves_after) {
            place.number = offset.number;
        }

        if (is_load && is_pair && at(0).base == frame_pointer) emit(end_frame);
        for (size_t i = 0; i < address_at_; ++i, place.number += place.bytes) {
            // The first of a pair may be the base, which the second still needs.
            const Operand value = is_load && is_pair && i == 0 ? in_register(spare, at(0).bytes) : at(i);
            is_load ? emit(is_signed ? move_signed : move, value, place)
                    : emit(move, place, narrowed(value, place.bytes));
        }
        if (is_load && is_pair) emit(move, at(0), in_register(spare, at(0).bytes));

        if (moves_after) emit(add, base, offset);
        return true;
    }

    bool moves() {
        const bool copies_vector = is({"orr"}) && words_.size() == 3 && words_[1] == words_[2];
        const bool is_real_constant = is({"fmov"}) && words_[1].starts_with('#');
        const uint64_t shifted = static_cast<uint64_t>(at(1).number) << at(3).number;

        if (is({"movz"}) || (is({"mov"}) && words_[1].starts_with('#'))) {
            emit(move, at(0), constant(shifted));
        } else if (is({"movn"})) {
            emit(move, at(0), constant(~shifted));
        } else if (is({"movk"})) {
            emit(bit_and, at(0), constant(~(low_bits(16) << at(3).number)));
            emit(bit_or, at(0), constant(shifted));
        } else if ((is({"mov", "fmov", "adr", "adrp"}) && !is_real_constant) || copies_vector) {
            emit(move, at(0), at(1));
        } else if (is({"sxtb", "sxth", "sxtw", "uxtb", "uxth", "uxtw"})) {
            emit(name_[0] == 's' ? move_signed : move, at(0), narrowed(at(1), bytes_for(name_.back())));
        }
        return !steps_.empty();
    }

    /// These are how a compiler packs a struct into registers, and unpacks it.
    bool bit_field() {
        const bool is_shift = is({"lsl", "lsr", "asr"}) && at(2).form == Form::immediate;
        if (!is_shift && !is({"ubfx", "sbfx", "ubfiz", "sbfiz", "bfi", "bfxil"})) return false;

        const Operand field = in_register(spare, at(0).bytes);
        const int64_t place = at(2).number;
        const int64_t width = is_shift ? 8 * int64_t{field.bytes} - place : at(3).number;
        const bool extracts = is({"lsr", "asr", "ubfx", "sbfx", "bfxil"});

        emit(move, field, at(1));
        if (extracts) emit(shift_right, field, constant(place));
        if (!is({"asr", "sbfx", "sbfiz"})) {
            emit(bit_and, field, constant(low_bits(width)));
        } else if (width >= 8 && std::has_single_bit(static_cast<uint64_t>(width))) {
            emit(move_signed, field, narrowed(field, width / 8));
        } else {
            emit(update, field);
        }
        if (!extracts) emit(shift_left, field, constant(place));

        if (is({"bfi", "bfxil"})) {
            emit(bit_and, at(0), constant(~(low_bits(width) << (extracts ? 0 : place))));
            emit(bit_or, at(0), field);
        } else {
            emit(move, at(0), field);
        }
        return true;
    }

    bool arithmetic() {
        const Operand result = at(0);
        const Operand partial = in_register(spare, result.bytes);

        if (is({"add", "adds", "sub", "subs"})) {
            emit(name_[0] == 'a' ? add : subtract, result, adjusted(2, result.bytes), at(1));
        } else if (is({"mul"})) {
            emit(multiply, result, at(2), at(1));
        } else if (is({"madd", "msub"})) {
            emit(multiply, partial, at(2), at(1));
            emit(is({"madd"}) ? add : subtract, result, partial, at(3));
        } else if (is({"and", "ands", "orr", "eor", "bic", "mvn"})) {
            const Operand other = is({"mvn"}) ? Operand{} : adjusted(2, result.bytes);
            emit(move, partial, at(1));
            emit(is({"and", "ands"}) ? bit_and : is({"orr"}) ? bit_or : toggle, partial, other);
            emit(move, result, partial);
        } else if (is({"cmp", "cmn", "tst", "ccmp", "ccmn", "fcmp", "fcmpe", "fccmp", "fccmpe"})) {
            emit(compare, at(0), at(1));
        }
        return !steps_.empty();
    }

    void the_rest() {
        const bool has_lanes = text_.find('.') != text_.npos;
        if (at(0).form != Form::in_register && !has_lanes) return emit(nothing);

        // A choice between two values uses neither, and nor does a shuffle of lanes.
        if (has_lanes || name_.starts_with("cs") || is({"fcsel", "movi", "mrs"})) return emit(overwrite, at(0), at(1));

        if (words_.size() > 3) emit(compare, at(3));
        emit(compute, at(0), at(1), at(2));
    }

    const std::string name_;
    const std::string text_;
    std::vector<std::string> words_;
    size_t address_at_ = 0;  ///< the word at which an address starts, if there is one
    std::vector<Instruction> steps_;
};

}  // namespace

Instruction decode(uintptr_t address) {
    static const Disassembler capstone(CS_ARCH_ARM64, CS_MODE_ARM);
    const cs_insn* instruction = capstone.read(address);
    return instruction != nullptr ? Translation(*instruction).run() : Instruction{};
}

bool sets_up_frame(uintptr_t function) {
    // A large frame is made first. The search ends where a function would: the next may be of another kind.
    constexpr int longest_opening = 16;
    for (int count = 0; count < longest_opening; ++count, function += instruction_bytes) {
        const Instruction& step = instruction_at(function).last();
        if (step.operands[0].form == Form::in_register && step.operands[0].base == frame_pointer) return true;
        if (step.operation > nothing && step.operation != branch) return false;
    }
    return false;
}

}  // namespace warpwise::unset
