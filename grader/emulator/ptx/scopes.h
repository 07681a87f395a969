#pragma once

#include <deque>
#include <unordered_map>

#include "emulator/ptx/program.h"

namespace warpwise::emulator::ptx {

/// Something that a function keeps outside its registers.
struct Place {
    StateSpace space;
    uint64_t address;
    uint32_t bytes = 0;
    bool is_in_frame = false;  ///< the address counts from the function's own local memory
};

/// The names inside one function, and where in its frame each of them lies.
class Scopes {
public:
    /// Finds the labels, and lays out the parameters.
    Scopes(const Function& function, const std::vector<Statement>& statements, Code& code);

    void open();
    void close();
    void declare(const Declaration& declared);

    /// A register is given room when it is first named.
    std::optional<Slot> find_register(std::string_view name);
    Slot new_register(uint8_t bits);

    std::optional<Place> find_place(std::string_view name) const;

    /// The index of the statement that a label stands at.
    size_t find_label(std::string_view name) const;

private:
    struct Scope {
        std::unordered_map<std::string_view, Declaration> declared_registers;
        std::unordered_map<std::string_view, Slot> registers;
        std::unordered_map<std::string_view, Place> places;
        std::unordered_map<std::string_view, size_t> labels;
        uint32_t parameters_start = 0;
    };

    uint32_t add_parameter(const Declaration& declared);

    const Function& function_;
    Code& code_;
    std::deque<Scope> all_;  ///< in the order in which they open
    std::vector<Scope*> open_;
    size_t opened_ = 0;
    uint32_t parameters_end_ = 0;
};

/// Where each of a kernel's parameters lies among its arguments, and last where they end.
std::vector<uint32_t> argument_offsets(const FunctionText& kernel);

}  // namespace warpwise::emulator::ptx
