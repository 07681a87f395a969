// What each instruction does with the marks of its operands.

#include "child/unset/read_ahead.h"

#include <algorithm>
#include <utility>

#include "child/unset/functions.h"

namespace warpwise::unset {
namespace {

using Form = Operand::Form;

constexpr int most_instructions = 1000;

uint8_t byte_of(__uint128_t bits, size_t index) { return static_cast<uint8_t>(bits >> (8 * index)); }

/// std::vector<bool> sets and tests single bits in words that it has never set.
bool is_word_of_bits(const Operand& operand, Mark mark) {
    return operand.bytes == sizeof(uint64_t) && poison_of(mark) == Poison::leftover;
}

/// Whether all that lies between the two is a call to a sanitizer's handler, which correct code jumps over.
bool is_handler_call(uintptr_t start, uintptr_t end) {
    constexpr size_t longest_call = 96;
    if (end - start > longest_call) return false;
    for (uintptr_t at = start; at < end;) {
        const Instruction& instruction = instruction_at(at).last();
        at += instruction.length;
        if (instruction.operation == Operation::call) return at == end && !is_hook(instruction.operands[0].number);
        if (instruction.operation > Operation::nothing) return false;
    }
    return false;
}

}  // namespace

ReadAhead::ReadAhead(Tracker& tracker, Position position, uintptr_t admitted, size_t admitted_bytes)
    : tracker_(tracker), next_(position.instruction), admitted_(admitted), admitted_bytes_(admitted_bytes) {
    held_in(stack_pointer).number = position.stack;
    held_in(frame_pointer).number = position.frame;
}

void ReadAhead::run() {
    for (int count = 0; count < most_instructions && !is_over_; ++count) {
        const Instruction& instruction = instruction_at(next_);
        next_ += instruction.length;
        for (const Instruction* part = &instruction; part != nullptr && !is_over_; part = part->then) {
            if (!step(*part)) return;
        }
    }
}

bool ReadAhead::step(const Instruction& instruction) {
    const auto& [first, second, third] = instruction.operands;
    switch (instruction.operation) {
        case Operation::move: write(first, read(second)); break;
        case Operation::move_signed: move_signed(first, second); break;
        case Operation::exchange: {
            const Value old = read(first);
            write(first, read(second));
            write(second, old);
            break;
        }
        case Operation::push: push(read(first)); break;
        case Operation::pop: write(first, pop()); break;
        case Operation::copy_string:
        case Operation::fill_string: repeat(instruction); break;
        case Operation::bit_and:
        case Operation::bit_or: mask(instruction); break;
        case Operation::shift_left:
        case Operation::shift_right: shift(instruction); break;
        case Operation::add:
        case Operation::subtract:
        case Operation::multiply: calculate(instruction); break;
        case Operation::load_address:
            write(first, {second.form == Form::in_memory ? address_of(second) : std::nullopt});
            break;
        case Operation::compare:
        case Operation::compute:
        case Operation::update:
        case Operation::toggle:
        case Operation::divide: use_all(instruction); break;
        case Operation::overwrite:
            read(second);
            write(first, {});
            break;
        case Operation::nothing: break;
        case Operation::end_frame: end_frame(); break;
        case Operation::leave:
            end_frame();
            move_stack(held_in(frame_pointer).number);
            if (!is_over_) held_in(frame_pointer) = pop();
            break;
        case Operation::call: return call(first);
        case Operation::return_to_caller: return return_to_caller();
        case Operation::jump: next_ = read(first).number.value_or(0); break;
        case Operation::branch: branch(first.number); break;
        case Operation::unknown: return false;
    }
    return true;
}

void ReadAhead::end_frame() {
    const uintptr_t frame = held_in(frame_pointer).number.value_or(0);
    const bool needs_caller = has_variables_above_frame_pointer && frame != 0;
    const uintptr_t callers_frame = needs_caller ? load(frame, sizeof frame, true).number.value_or(0) : 0;
    tracker_.unwatch(frame, frame_end(frame, callers_frame));
}

void ReadAhead::use(const Value& value, uintptr_t instruction) {
    if (value.marks != 0) report_use(instruction != 0 ? instruction : next_, value.origin);
}

void ReadAhead::move_signed(const Operand& to, const Operand& from) {
    Value value = read(from);
    const size_t spare_bits = 8 * (sizeof(uint64_t) - from.bytes);
    if (value.number) value.number = static_cast<int64_t>(*value.number << spare_bits) >> spare_bits;
    write(to, value);
}

/// An `and` or an `or` uses an unset byte, unless the other operand keeps that byte as it is or replaces it.
void ReadAhead::mask(const Instruction& instruction) {
    const auto& [first, second, third] = instruction.operands;
    const bool is_and = instruction.operation == Operation::bit_and;
    const uint8_t keeps = is_and ? UINT8_MAX : 0;
    const Value a = read(first);
    const Value b = read(second);

    Value result{.origin = a.marks != 0 ? a.origin : b.origin};
    if (a.number && b.number) result.number = is_and ? *a.number & *b.number : *a.number | *b.number;
    for (size_t byte = 0; byte < first.bytes && (a.marks | b.marks) != 0; ++byte) {
        const bool is_in_first = byte_of(a.marks, byte) != 0;
        const Value& unset = is_in_first ? a : b;
        const Value& other = is_in_first ? b : a;
        const Mark mark = byte_of(unset.marks, byte);
        if (mark == 0 || (is_and && !other.number) || is_word_of_bits(first, mark)) continue;

        const uint8_t bits = byte_of(other.number.value_or(0), byte);
        if (bits == keeps) result.marks |= __uint128_t{mark} << (8 * byte);
        if (bits != 0 && bits != UINT8_MAX) use(unset);
    }
    write(first, result);
}

/// A shift by whole bytes moves them.
void ReadAhead::shift(const Instruction& instruction) {
    const auto& [first, second, third] = instruction.operands;
    const bool is_left = instruction.operation == Operation::shift_left;
    Value value = read(first);
    if (second.form != Form::immediate) return use_all(instruction);

    if (second.number % 8 != 0) use(std::exchange(value, {value.number}));
    if (value.number) value.number = is_left ? *value.number << second.number : *value.number >> second.number;
    value.marks = is_left ? value.marks << second.number : value.marks >> second.number;
    write(first, value);
}

void ReadAhead::calculate(const Instruction& instruction) {
    const auto& [first, second, third] = instruction.operands;
    const Value a = read(third.form != Form::none ? third : first);
    const Value b = read(second);
    use(a);
    use(b);

    if (!a.number || !b.number) return write(first, {});
    const Operation operation = instruction.operation;
    const uint64_t result = operation == Operation::add        ? *a.number + *b.number
                            : operation == Operation::subtract ? *a.number - *b.number
                                                               : *a.number * *b.number;
    const bool is_offset = operation != Operation::multiply && second.form == Form::immediate;
    write(first, {.number = result, .points_into_frame = is_offset && a.points_into_frame});
}

void ReadAhead::use_all(const Instruction& instruction) {
    const Operation operation = instruction.operation;
    for (const Operand& operand : instruction.operands) {
        if (operation == Operation::compute && &operand == instruction.operands) continue;
        Value value = read(operand);
        value.marks = low_bytes(value.marks, sizeof(uint64_t));  // scalar arithmetic ignores the rest of a vector
        if (operation != Operation::toggle || !is_word_of_bits(operand, value.origin.mark)) use(value);
    }

    if (operation == Operation::divide) {
        use(read({Form::in_register, instruction.operands[0].bytes, 0, rax}));
        held_in(rax) = held_in(rdx) = {};
    } else if (operation != Operation::compare) {
        write(instruction.operands[0], {});
    }
}

/// A copy or a fill of many bytes in one instruction.
void ReadAhead::repeat(const Instruction& instruction) {
    const std::optional<uint64_t> to = held_in(rdi).number;
    const std::optional<uint64_t> from = held_in(rsi).number;
    const std::optional<uint64_t> count = held_in(rcx).number;
    is_over_ |= !to || !count || store_count_ == most_stores;
    if (is_over_ || !to || !count) return;

    const size_t bytes = *count * instruction.operands[0].bytes;
    const bool is_copy = instruction.operation == Operation::copy_string && from;
    is_copy ? copy_marks(*to, *from, bytes) : clear_marks(*to, bytes);
    stores_[store_count_++] = {*to, bytes, false, 0};
    if (*to < held_in(frame_pointer).number && *to >= held_in(stack_pointer).number) tracker_.note_marked_local(*to);
    held_in(rdi) = {*to + bytes};
    held_in(rcx) = {0};
    if (is_copy) held_in(rsi) = {*from + bytes};
}

bool ReadAhead::call(const Operand& target) {
    const Value callee = read(target);
    use(callee);
    if (callee.number && !is_hook(*callee.number) && is_followed(*callee.number)) {
        if constexpr (link_register == no_register) {
            push({next_});
        } else {
            held_in(link_register) = {next_};
        }
        next_ = *callee.number;
        return true;
    }

    // A library uses whatever it is given, so that fmaxf, which would return its other argument, hides nothing.
    for (const Register which : argument_registers) {
        const Value& argument = held_in(which);
        if (argument.is_unread && argument.is_whole && callee.number) use(argument);
        if (argument.is_unread && which < first_vector && argument.number && marks_at(*argument.number) != nullptr)
            trusts_marks_ = false;
    }
    live_registers_ &= uint64_t{1} << stack_pointer | uint64_t{1} << frame_pointer;
    return callee.number && !is_hook(*callee.number);
}

bool ReadAhead::return_to_caller() {
    // A function that calls no other keeps its variables just below the stack pointer.
    constexpr size_t red_zone_bytes = 144;
    clear_marks(held_in(stack_pointer).number.value_or(red_zone_bytes) - red_zone_bytes, red_zone_bytes);

    const uintptr_t caller = (link_register == no_register ? pop() : held_in(link_register)).number.value_or(0);
    const bool is_followed = returns_to_followed(caller);
    for (const Register which : result_registers) {
        const Value& result = held_in(which);
        if (!is_followed && result.is_unread && result.is_whole) use(result, result.origin.instruction);
    }

    for (const Register which : argument_registers) held_in(which).is_unread = false;
    next_ = caller;
    return is_followed;
}

/// Both ways from a branch of the program's own begin with a hook. Any other is the compiler's, within one step.
void ReadAhead::branch(uintptr_t target) {
    if (is_handler_call(next_, target)) next_ = target;
}

}  // namespace warpwise::unset
