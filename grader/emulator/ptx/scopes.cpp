#include "emulator/ptx/scopes.h"

#include <algorithm>

namespace warpwise::emulator::ptx {
namespace {

constexpr uint64_t most_local_bytes = 512 << 10;
constexpr uint32_t most_register_bytes = 64 << 20;
constexpr uint32_t frame_alignment = 16;

/// Returns where it starts, and moves `end` past it.
uint32_t append(uint32_t& end, uint64_t bytes, uint64_t alignment) {
    const uint64_t start = (end + alignment - 1) / alignment * alignment;
    if (start + bytes > most_local_bytes) throw Unknown("more than 512 KiB of local variables, which no GPU can");
    end = start + bytes;
    return start;
}

}  // namespace

Scopes::Scopes(const Function& function, const std::vector<Statement>& statements, Code& code)
    : function_(function), code_(code) {
    open_.push_back(&all_.emplace_back());
    if (function.text.is_kernel) {
        const std::vector<uint32_t> offsets = argument_offsets(function.text);
        for (size_t i = 0; i < function.text.parameters.size(); ++i)
            all_[0].places[function.text.parameters[i].name] = {StateSpace::parameter, offsets[i]};
    } else {
        for (const Declaration& result : function.text.results) code.result_offsets.push_back(add_parameter(result));
        for (const Declaration& given : function.text.parameters)
            code.parameter_offsets.push_back(add_parameter(given));
    }

    // A label can be named before it stands, and variables go after the longest list of arguments.
    std::vector<std::pair<Scope*, uint32_t>> path{{open_.back(), parameters_end_}};
    uint32_t longest = parameters_end_;
    for (size_t i = 0; i < statements.size(); ++i) {
        const Statement& statement = statements[i];
        const Declaration& declared = statement.declaration;
        switch (statement.kind) {
            case Statement::Kind::open_scope: path.emplace_back(&all_.emplace_back(), path.back().second); break;
            case Statement::Kind::close_scope: path.pop_back(); break;
            case Statement::Kind::label:
            case Statement::Kind::branch_targets: path.back().first->labels[statement.name] = i; break;
            case Statement::Kind::declaration:
                if (declared.space == StateSpace::parameter)
                    append(path.back().second, declared.bytes(), declared.alignment);
                break;
            default: break;
        }
        if (path.empty()) throw Unknown("PTX whose braces do not match");
        longest = std::max(longest, path.back().second);
    }
    code.variables_start = code.local_bytes = append(longest, 0, frame_alignment);
}

void Scopes::open() {
    open_.push_back(&all_[++opened_]);
    open_.back()->parameters_start = parameters_end_;
}

void Scopes::close() {
    parameters_end_ = open_.back()->parameters_start;
    open_.pop_back();
}

uint32_t Scopes::add_parameter(const Declaration& declared) {
    const uint32_t offset = append(parameters_end_, declared.bytes(), declared.alignment);
    open_.back()->places[declared.name] = {StateSpace::local, offset, static_cast<uint32_t>(declared.bytes()), true};
    return offset;
}

void Scopes::declare(const Declaration& declared) {
    Scope& scope = *open_.back();
    if (declared.space == StateSpace::registers) {
        scope.declared_registers[declared.name] = declared;
    } else if (declared.space == StateSpace::parameter) {
        add_parameter(declared);
    } else if (declared.space == StateSpace::shared) {
        scope.places[declared.name] = {StateSpace::shared, add_shared_variable(declared)};
    } else if (declared.space == StateSpace::local) {
        const uint32_t offset = append(code_.local_bytes, declared.bytes(), declared.alignment);
        scope.places[declared.name] = {StateSpace::local, offset, 0, true};
    } else {
        throw Unknown("a global variable that is declared inside a PTX function");
    }
}

Slot Scopes::new_register(uint8_t bits) {
    const Slot slot{code_.register_bytes, bits};
    code_.register_bytes += slot.is_wide() ? 2 * Slot::row_bytes : Slot::row_bytes;
    if (code_.register_bytes > most_register_bytes) throw Unknown("a function with a million registers");
    return slot;
}

std::optional<Slot> Scopes::find_register(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (auto scope = open_.rbegin(); scope != open_.rend(); ++scope) {
        if (const auto known = (*scope)->registers.find(name); known != (*scope)->registers.end()) return known->second;

        for (const std::string_view key : {name, stem}) {
            const auto declared = (*scope)->declared_registers.find(key);
            if (declared != (*scope)->declared_registers.end() && declared->second.is_range == (key != name))
                return (*scope)->registers[name] = new_register(declared->second.type.bits);
        }
    }
    return std::nullopt;
}

std::optional<Place> Scopes::find_place(std::string_view name) const {
    for (auto scope = open_.rbegin(); scope != open_.rend(); ++scope) {
        if (const auto known = (*scope)->places.find(name); known != (*scope)->places.end()) return known->second;
    }
    const std::optional<uint64_t> address = function_.module.address_of(name);
    if (!address) return std::nullopt;

    const Variable* variable = function_.module.variable_named(name);
    return Place{variable != nullptr ? variable->text.space : StateSpace::generic, *address};
}

size_t Scopes::find_label(std::string_view name) const {
    for (auto scope = open_.rbegin(); scope != open_.rend(); ++scope) {
        if (const auto known = (*scope)->labels.find(name); known != (*scope)->labels.end()) return known->second;
    }
    throw Unknown("a branch to `" + std::string(name) + "`, which is no label");
}

std::vector<uint32_t> argument_offsets(const FunctionText& kernel) {
    std::vector<uint32_t> offsets;
    offsets.reserve(kernel.parameters.size() + 1);
    uint32_t end = 0;
    for (const Declaration& given : kernel.parameters) offsets.push_back(append(end, given.bytes(), given.alignment));
    offsets.push_back(end);
    return offsets;
}

}  // namespace warpwise::emulator::ptx
