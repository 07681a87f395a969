#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// PTX as it is written. Every view points into the text, which must outlive it.
namespace warpwise::emulator::ptx {

/// Text that is not PTX, or PTX that the engine does not know. what() is a noun phrase.
class Unknown : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Type {
    enum class Kind : uint8_t { untyped, unsigned_integer, signed_integer, real, bfloat, tf32, predicate };

    Kind kind = Kind::untyped;
    uint8_t bits = 0;      ///< in all
    bool is_pair = false;  ///< as f16x2 is

    unsigned bytes() const { return (bits + 7U) / 8; }
    constexpr bool is_signed() const { return kind == Kind::signed_integer; }
    bool is_integer() const { return kind <= Kind::signed_integer; }
    bool is_half() const { return kind == Kind::bfloat || (kind == Kind::real && (bits == 16 || is_pair)); }
    bool operator==(const Type&) const = default;
};

constexpr Type pred{Type::Kind::predicate, 1};
constexpr Type b16{Type::Kind::untyped, 16};
constexpr Type b32{Type::Kind::untyped, 32};
constexpr Type b64{Type::Kind::untyped, 64};
constexpr Type s32{Type::Kind::signed_integer, 32};
constexpr Type f16{Type::Kind::real, 16};
constexpr Type f32{Type::Kind::real, 32};
constexpr Type f64{Type::Kind::real, 64};

/// `name` has no dot, as in "u32".
std::optional<Type> type_named(std::string_view name);

enum class StateSpace : uint8_t { generic, registers, global, constant, shared, local, parameter };

struct Operand {
    enum class Kind : uint8_t {
        name,
        integer,
        float_bits,
        double_bits,
        address,  ///< [a, b]
        vector,   ///< {a, b}
        list,     ///< (a, b)
        pair      ///< a|b
    };

    Kind kind = Kind::name;
    std::string_view name;
    uint64_t value = 0;  ///< for a name, what is added to it
    uint64_t mask = 0;   ///< in an initialiser, the one byte of an address that is meant
    bool is_negated = false;
    std::vector<Operand> parts;
};

struct Declaration {
    StateSpace space = StateSpace::registers;
    std::string_view name;
    Type type;
    uint32_t alignment = 0;
    uint64_t elements = 1;  ///< 0 for an array of no stated size
    bool is_range = false;  ///< as %r<8> is
    bool is_external = false;
    bool is_visible = false;  ///< to other files
    bool is_managed = false;
    std::string_view initialiser;

    uint64_t bytes() const { return elements * type.bytes(); }
};

struct SourceLine {
    uint32_t file = 0, line = 0, column = 0;
    auto operator<=>(const SourceLine&) const = default;  // NOLINT(modernize-use-nullptr): clang's own 0
};

struct Statement {
    enum class Kind : uint8_t { instruction, label, branch_targets, declaration, location, open_scope, close_scope };

    Kind kind = Kind::instruction;
    std::string_view name;  ///< of a label, or an instruction's with its modifiers
    std::optional<Operand> guard;
    std::vector<Operand> operands;
    Declaration declaration;
    SourceLine location, inlined_at;
};

struct FunctionText {
    std::string_view name;
    bool is_kernel = false;
    bool is_visible = false;
    unsigned most_threads = 0;
    std::vector<Declaration> results, parameters;
    std::string_view body;  ///< empty if it is only declared
};

struct ModuleText {
    std::vector<Declaration> variables;
    std::vector<FunctionText> functions;
    std::map<uint32_t, std::string_view> files;
};

// A program that uses a library has megabytes of PTX and runs little of it, so a module's functions and initialisers
// are left as text until they are needed. Each of these throws Unknown.
ModuleText parse_module(std::string_view text);
std::vector<Statement> parse_body(std::string_view text);
std::vector<Operand> parse_initialiser(std::string_view text);

}  // namespace warpwise::emulator::ptx
