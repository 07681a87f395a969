#pragma once

#include <initializer_list>
#include <memory>

#include "emulator/ptx/scopes.h"

namespace warpwise::emulator::ptx {

/// Whatever it does not know becomes an instruction that refuses by name, if it is ever reached.
std::unique_ptr<Code> decode(const Function& function);

/// One statement, as a family of instructions sees it. The family takes the modifiers that it knows, and emits one
/// instruction or several. Any modifier that is left over makes the statement unknown, as does a call to fail().
class Decoder {
public:
    Decoder(const Function& function, const std::vector<Statement>& statements, Code& code);

    /// The whole function.
    void run();

    std::string_view opcode() const { return opcode_; }
    [[noreturn]] void fail() const;

    /// Takes the modifier, if the statement has it.
    bool has(std::string_view modifier);

    /// Without taking it.
    bool mentions(std::string_view modifier) const;

    /// Takes the first modifier that is one of these, and returns its place in the list; or returns -1.
    int choose(std::initializer_list<std::string_view> modifiers);

    /// Takes the first modifier that starts so, and returns the rest of it.
    std::optional<std::string_view> modifier_after(std::string_view prefix);

    /// Takes the first type.
    Type type();
    bool has_type() const { return last_type().bits != 0; }

    /// Without taking it. It has no bits if there is none.
    Type last_type() const;

    StateSpace space();

    size_t operand_count() const { return statement_->operands.size(); }
    const Operand& operand(size_t index) const;

    /// The operands inside braces, or the operand itself.
    std::vector<Operand> elements(size_t index) const;

    /// A slot that holds the operand as this type, in the form that the type has in a frame.
    Slot input(const Operand& operand, Type type);
    Slot input(size_t index, Type type) { return input(operand(index), type); }

    /// A slot to put a result of this type in.
    Slot output(const Operand& operand, Type type);
    Slot output(size_t index, Type type) { return output(operand(index), type); }

    Slot temporary(Type type) { return scopes_.new_register(type.bits); }
    Address address(const Operand& operand, StateSpace space);

    /// The statement is counted once, in the first family other than `none` that it emits.
    Instruction& emit(Handler handler, Family family, std::vector<Slot> outputs, std::vector<Slot> inputs,
                      Use use = Use::computes);

    /// A step on the way, into a new temporary.
    Slot step(Handler handler, Type result, std::vector<Slot> inputs, Use use = Use::moves, uint64_t immediate = 0);

    /// The usual form: the first operand is the result, and the others the inputs, with these types.
    Instruction& emit_as(Handler handler, Family family, Type result, std::initializer_list<Type> inputs,
                         Use use = Use::computes);
    Instruction& emit_scalar(Scalar scalar, Family family, Type result, std::initializer_list<Type> inputs,
                             Use use = Use::computes);

    /// Ends the basic block. Lanes that pass the guard go to one of these labels, or if there is none, go no further.
    Instruction& emit_jump(Flow flow, std::vector<Slot> inputs, const std::vector<Operand>& labels);

    /// Those that a `.branchtargets` directive lists.
    const std::vector<Operand>& labels_listed(const Operand& name) const;

    /// Of a kernel's parameters together.
    uint32_t argument_bytes() const { return argument_offsets(function_.text).back(); }

    Scopes& scopes() { return scopes_; }
    const Module& module() const { return function_.module; }
    Code& code() { return code_; }

private:
    struct Widening {
        Slot to, from;
        bool is_signed;
    };

    void decode_statement(const Statement& statement);
    void decode_instruction(const Statement& statement);
    void split_name(std::string_view name);
    void move_to(const Statement& location);
    void begin_label(size_t statement);
    void end_block();
    void find_unused_registers();
    Slot value_of_name(const Operand& operand, Type type);

    const Function& function_;
    const std::vector<Statement>& statements_;
    Code& code_;
    Scopes scopes_;

    std::map<SourceLine, uint32_t> positions_;  ///< the latest that each line has had
    uint32_t position_ = 0;
    std::unordered_map<size_t, uint32_t> label_blocks_;          ///< by statement
    std::vector<std::pair<size_t, std::vector<size_t>>> jumps_;  ///< instructions, and their labels' statements

    const Statement* statement_ = nullptr;
    std::string_view opcode_;
    std::vector<std::string_view> modifiers_;
    std::vector<Widening> widenings_;
    Slot guard_;
    bool is_guard_negated_ = false;
    bool is_counted_ = false;
};

// The families, in instructions/. Each returns false, having taken nothing, if the statement is not one of its own.
bool decode_atomic(Decoder& decoder);
bool decode_asynchronous(Decoder& decoder);
bool decode_bits(Decoder& decoder);
bool decode_comparison(Decoder& decoder);
bool decode_control(Decoder& decoder);
bool decode_conversion(Decoder& decoder);
bool decode_floating(Decoder& decoder);
bool decode_half(Decoder& decoder);
bool decode_integer(Decoder& decoder);
bool decode_memory(Decoder& decoder);
bool decode_move(Decoder& decoder);
bool decode_surface(Decoder& decoder);
bool decode_tensor(Decoder& decoder);
bool decode_texture(Decoder& decoder);
bool decode_video(Decoder& decoder);
bool decode_warp_call(Decoder& decoder);

/// Emits what reads a register such as %tid.x, if that is the name.
std::optional<Slot> read_special_register(Decoder& decoder, std::string_view name);

/// A handler that ends the program, since the emulator cannot run `what`.
std::function<void(Warp&, const Instruction&, Lanes)> refusal_of(const std::string& what);

}  // namespace warpwise::emulator::ptx
