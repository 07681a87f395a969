#pragma once

#include <optional>

#include "child/unset/instruction.h"
#include "child/unset/tracker.h"

namespace warpwise::unset {

/// One reading ahead, from a hook to the next (tracker.h).
class ReadAhead {
public:
    ReadAhead(Tracker& tracker, Position position, uintptr_t admitted, size_t admitted_bytes);

    void run();

private:
    static constexpr size_t widest = 16;

    /// What a register or an operand will hold.
    struct Value {
        std::optional<uint64_t> number;  ///< its low eight bytes, where they can be told
        __uint128_t marks;               ///< one for each byte
        Origin origin;
        bool is_whole;   ///< every byte that was loaded is unset
        bool is_unread;  ///< nothing has taken it from its register, so it may be an argument or a result
        bool points_into_frame;
    };

    /// A store that has not yet happened.
    struct Store {
        uintptr_t address;
        size_t bytes;
        bool is_known;
        uint64_t number;
    };

    // read_ahead.cpp: what each instruction does. Those that return a bool say whether to go on.
    bool step(const Instruction& instruction);
    void move_signed(const Operand& to, const Operand& from);
    void mask(const Instruction& instruction);
    void shift(const Instruction& instruction);
    void calculate(const Instruction& instruction);
    void use_all(const Instruction& instruction);
    void repeat(const Instruction& instruction);
    bool call(const Operand& target);
    bool return_to_caller();
    void branch(uintptr_t target);
    void end_frame();
    void use(const Value& value, uintptr_t instruction = 0);

    // operands.cpp: registers and memory, as they will be.
    Value& held_in(Register which);
    std::optional<uintptr_t> address_of(const Operand& operand);
    bool is_in_frame(const Operand& operand);
    Value read(const Operand& operand);
    Value load(uintptr_t address, size_t bytes, bool is_in_frame);
    Mark pending_mark_of(uintptr_t address) const;
    void write(const Operand& operand, Value value);
    void store(uintptr_t address, size_t bytes, Value value, bool is_in_frame);
    void push(const Value& value);
    Value pop();
    void move_stack(std::optional<uint64_t> to);

    Tracker& tracker_;
    uintptr_t next_;
    const uintptr_t admitted_;
    const size_t admitted_bytes_;
    bool is_over_ = false;
    bool trusts_marks_ = true;  ///< false once a library has been given a pointer that it may write through

    uint64_t live_registers_ = 0;  ///< a bit for each; the others hold nothing that is known
    union {
        Value registers_[register_count];
    };

    static constexpr int most_stores = 96;
    int store_count_ = 0;
    Store stores_[most_stores];
};

/// The low `bytes` bytes of a number or of marks.
template <class Bits>
Bits low_bytes(Bits bits, size_t bytes) {
    return bytes >= sizeof(Bits) ? bits : bits & ((Bits{1} << (8 * bytes)) - 1);
}

}  // namespace warpwise::unset
