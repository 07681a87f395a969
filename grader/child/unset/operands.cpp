// Registers and memory, as they will be when the instruction that is being read ahead runs.

#include <algorithm>
#include <new>
#include <utility>

#include "child/unset/read_ahead.h"

namespace warpwise::unset {
namespace {

using Form = Operand::Form;

bool holds_frame(Register which) { return which == frame_pointer || which == stack_pointer; }

/// Not by memcpy, which AddressSanitizer checks: Arm's compiler may load a whole word for a struct that is smaller.
uint64_t number_at(uintptr_t address, size_t bytes) {
    uint64_t number = 0;
    for (size_t byte = std::min(bytes, sizeof number); byte-- > 0;)
        number = number << 8 | *reinterpret_cast<const volatile uint8_t*>(address + byte);
    return number;
}

bool are_all_marked(__uint128_t marks, size_t bytes) {
    for (; bytes > 0 && static_cast<Mark>(marks) != 0; --bytes) marks >>= 8;
    return bytes == 0;
}

Mark first_mark(__uint128_t marks) {
    while (static_cast<Mark>(marks) == 0) marks >>= 8;
    return static_cast<Mark>(marks);
}

}  // namespace

ReadAhead::Value& ReadAhead::held_in(Register which) {
    if ((live_registers_ >> which & 1) == 0) new (&registers_[which]) Value{};
    live_registers_ |= uint64_t{1} << which;
    return registers_[which];
}

std::optional<uintptr_t> ReadAhead::address_of(const Operand& operand) {
    uintptr_t address = operand.number;
    bool is_known = true;
    for (const auto& [which, scale] : {std::pair{operand.base, uint8_t{1}}, {operand.index, operand.scale}}) {
        if (which == no_register) continue;
        Value& part = held_in(which);
        use(part);
        part.is_unread = false;
        address += part.number.value_or(0) * scale;
        is_known &= part.number.has_value();
    }
    return is_known ? std::optional(address) : std::nullopt;
}

bool ReadAhead::is_in_frame(const Operand& operand) {
    const bool is_plain = operand.base != no_register && operand.index == no_register;
    return holds_frame(operand.base) || (is_plain && held_in(operand.base).points_into_frame);
}

ReadAhead::Value ReadAhead::read(const Operand& operand) {
    if (operand.form == Form::immediate) return {operand.number};
    if (operand.form == Form::in_memory) {
        const std::optional<uintptr_t> address = address_of(operand);
        return address && operand.bytes <= widest ? load(*address, operand.bytes, is_in_frame(operand)) : Value{};
    }
    if (operand.form != Form::in_register) return {};

    Value& held = held_in(operand.base);
    held.is_unread = false;
    Value value = held;
    value.points_into_frame |= has_variables_above_frame_pointer && holds_frame(operand.base);  // Arm has no `lea`
    value.marks = low_bytes(value.marks >> (8 * operand.first_byte), operand.bytes);
    if (value.number) value.number = low_bytes(*value.number >> (8 * operand.first_byte), operand.bytes);
    value.is_whole = value.marks != 0 && (value.is_whole || are_all_marked(value.marks, operand.bytes));
    return value;
}

ReadAhead::Value ReadAhead::load(uintptr_t address, size_t bytes, bool is_in_frame) {
    const Store* pending = nullptr;
    for (const Store* store = stores_; store != stores_ + store_count_; ++store) {
        if (store->address < address + bytes && address < store->address + store->bytes) pending = store;
    }

    // Only memory that is certainly there may be looked at: the program's own access may be about to fault.
    Value value{};
    const bool is_there = is_in_frame || address - admitted_ < admitted_bytes_ || marks_at(address) != nullptr;
    if (pending == nullptr && is_there) {
        value.number = number_at(address, bytes);
    } else if (pending != nullptr && pending->is_known && pending->address == address && pending->bytes >= bytes) {
        value.number = low_bytes(pending->number, bytes);
    }

    if (!trusts_marks_ || (pending == nullptr && !has_unset(address, bytes))) return value;
    for (size_t byte = 0; byte < bytes; ++byte) {
        const Mark mark = pending != nullptr ? pending_mark_of(address + byte) : mark_of(address + byte);
        value.marks |= __uint128_t{mark} << (8 * byte);
    }
    if (value.marks == 0) return value;

    const Origin* earlier = tracker_.origin_of(address);
    value.is_whole = are_all_marked(value.marks, bytes);
    value.origin = earlier != nullptr ? *earlier
                                      : Origin{address, static_cast<uint32_t>(next_), static_cast<uint16_t>(bytes),
                                               first_mark(value.marks)};
    return value;
}

Mark ReadAhead::pending_mark_of(uintptr_t address) const {
    const auto holds = [&](const Store& store) { return address - store.address < store.bytes; };
    if (std::none_of(stores_, stores_ + store_count_, holds)) return mark_of(address);
    const Mark* mark = marks_at(address);
    return mark == nullptr ? 0 : *mark;
}

void ReadAhead::write(const Operand& operand, Value value) {
    value.marks = low_bytes(value.marks, operand.bytes);
    if (value.number) value.number = low_bytes(*value.number, operand.bytes);

    if (operand.form == Form::in_memory) {
        const std::optional<uintptr_t> address = address_of(operand);
        if (address) store(*address, operand.bytes, value, is_in_frame(operand));
    }
    if (operand.form != Form::in_register) return;
    if (operand.base == stack_pointer) return move_stack(value.number);

    // Writing one or two bytes keeps the rest of the register. Their marks are dropped, since a compiler goes on to
    // compute with such a register whole, and ignores what the rest gives.
    Value& held = held_in(operand.base);
    if (operand.bytes < sizeof(uint32_t)) {
        const int by = 8 * operand.first_byte;
        const uint64_t replaced = low_bytes(~uint64_t{0}, operand.bytes) << by;
        value.number = held.number && value.number ? std::optional((*held.number & ~replaced) | *value.number << by)
                                                   : std::nullopt;
        value.marks <<= by;
    }
    held = value;
    held.is_unread = true;
}

void ReadAhead::store(uintptr_t address, size_t bytes, Value value, bool is_in_frame) {
    is_over_ |= store_count_ == most_stores;
    if (is_over_) return;
    stores_[store_count_++] = {address, bytes, value.number && bytes <= sizeof(uint64_t), value.number.value_or(0)};

    const uintptr_t frame = held_in(frame_pointer).number.value_or(0);
    if (value.marks == 0 || (is_in_frame && !tracker_.watch(frame))) return mark_set(address, bytes);
    put_marks(address, reinterpret_cast<const Mark*>(&value.marks), bytes);

    constexpr size_t stack_reach = 1 << 20;
    if (address - held_in(stack_pointer).number.value_or(0) < stack_reach) {
        tracker_.note_marked_local(address);
        tracker_.remember(address, value.origin);
    } else if (value.is_whole) {
        note_move(address, bytes, value.origin);
    }
}

void ReadAhead::push(const Value& value) {
    const uintptr_t top = held_in(stack_pointer).number.value_or(0) - sizeof(uintptr_t);
    held_in(stack_pointer).number = top;
    store(top, sizeof(uintptr_t), value, true);
}

ReadAhead::Value ReadAhead::pop() {
    const uintptr_t top = held_in(stack_pointer).number.value_or(0);
    held_in(stack_pointer).number = top + sizeof(uintptr_t);
    return load(top, sizeof(uintptr_t), true);
}

/// What the stack pointer passes over is either new or dead, and so has no marks.
void ReadAhead::move_stack(std::optional<uint64_t> to) {
    is_over_ |= !to;
    if (!to) return;
    const uintptr_t from = std::exchange(held_in(stack_pointer).number, to).value_or(*to);
    clear_marks(std::min(from, *to), std::max(from, *to) - std::min(from, *to));
}

}  // namespace warpwise::unset
