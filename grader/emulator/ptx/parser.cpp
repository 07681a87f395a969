#include <algorithm>
#include <array>

#include "emulator/ptx/lexer.h"

namespace warpwise::emulator::ptx {
namespace {

constexpr int deepest_nesting = 32;
constexpr uint64_t most_elements = uint64_t{1} << 36;
constexpr uint64_t threads_in_warp = 32;

/// The operators of a constant expression, by how loosely they bind.
constexpr std::array<std::array<std::string_view, 2>, 5> operator_levels{
    {{"^", "^"}, {"&", "&"}, {"<<", ">>"}, {"+", "-"}, {"*", "*"}}};

uint64_t apply_operator(std::string_view name, uint64_t a, uint64_t b) {
    if (name == "<<") return a << (b % 64);
    if (name == ">>") return static_cast<int64_t>(a) >> (b % 64);
    if (name == "+" || name == "-") return name == "+" ? a + b : a - b;
    if (name == "*") return a * b;
    return name == "&" ? a & b : a ^ b;
}

std::optional<StateSpace> space_named(std::string_view directive) {
    if (directive == ".reg") return StateSpace::registers;
    if (directive == ".global") return StateSpace::global;
    if (directive == ".const") return StateSpace::constant;
    if (directive == ".shared") return StateSpace::shared;
    if (directive == ".local") return StateSpace::local;
    return directive == ".param" ? std::optional(StateSpace::parameter) : std::nullopt;
}

class Parser {
public:
    explicit Parser(std::string_view text) : lexer_(text) {}

    ModuleText module() {
        ModuleText module;
        while (!lexer_.is_at_end()) {
            if (lexer_.accept(".version") || lexer_.accept(".address_size")) {
                lexer_.take();
            } else if (lexer_.accept(".target")) {
                do lexer_.name();
                while (lexer_.accept(","));
            } else if (lexer_.accept(".file")) {
                file(module);
            } else if (lexer_.accept(".section")) {
                lexer_.take();
                lexer_.skip_braces();
            } else if (lexer_.accept(".pragma")) {
                lexer_.skip_statement();
            } else {
                definition(module);
            }
        }
        return module;
    }

    std::vector<Statement> body() {
        std::vector<Statement> statements;
        while (!lexer_.is_at_end()) statement(statements);
        return statements;
    }

    /// The values in order, however they are grouped.
    std::vector<Operand> initialiser() {
        std::vector<Operand> values;
        while (!lexer_.is_at_end()) {
            if (!lexer_.accept("{") && !lexer_.accept("}") && !lexer_.accept(",")) values.push_back(expression(0, 0));
        }
        return values;
    }

private:
    void file(ModuleText& module) {
        const uint32_t number = lexer_.count();
        if (lexer_.peek().size() < 2 || lexer_.peek()[0] != '"') lexer_.fail();
        const std::string_view quoted = lexer_.take();
        module.files[number] = quoted.substr(1, quoted.size() - 2);
        while (lexer_.accept(",")) lexer_.take();
    }

    void definition(ModuleText& module) {
        const bool is_external = lexer_.accept(".extern");
        const bool is_visible = lexer_.accept(".visible") || lexer_.accept(".weak") || lexer_.accept(".common");
        if (lexer_.peek() == ".entry" || lexer_.peek() == ".func") {
            module.functions.push_back(function());
            module.functions.back().is_visible = is_visible;
            return;
        }

        for (Declaration& variable : declarations()) {
            variable.is_external = is_external;
            variable.is_visible = is_visible;
            module.variables.push_back(variable);
        }
    }

    FunctionText function() {
        FunctionText function{.is_kernel = lexer_.take() == ".entry"};
        if (lexer_.peek() == "(") function.results = parameters();
        function.name = lexer_.name();
        if (lexer_.peek() == "(") function.parameters = parameters();

        while (lexer_.peek().starts_with('.')) {
            const std::string_view directive = lexer_.take();
            if (directive == ".pragma") lexer_.skip_statement();
            unsigned product = 1;
            while (lexer_.is_at_number()) {
                product *= lexer_.count();
                lexer_.accept(",");
            }
            if (directive == ".maxntid" || directive == ".reqntid") function.most_threads = product;
        }

        if (!lexer_.accept(";")) function.body = lexer_.skip_braces();
        return function;
    }

    std::vector<Declaration> parameters() {
        std::vector<Declaration> list;
        lexer_.expect("(");
        while (!lexer_.accept(")")) {
            if (!list.empty()) lexer_.expect(",");
            list.push_back(declarator(specifiers()));
        }
        return list;
    }

    /// All of a declaration that comes before its names.
    Declaration specifiers() {
        const std::optional<StateSpace> space = space_named(lexer_.peek());
        if (!space) lexer_.fail();
        lexer_.take();

        Declaration declared{.space = *space};
        for (bool is_pointer = false; lexer_.peek().starts_with('.');) {
            if (const std::optional<Type> type = type_named(lexer_.peek().substr(1))) {
                declared.type = *type;
                lexer_.take();
            } else if (lexer_.accept(".align")) {
                const uint32_t alignment = lexer_.count();
                if (!is_pointer) declared.alignment = alignment;  // and otherwise it is that of what is pointed to
            } else if (lexer_.accept(".attribute")) {
                for (const std::string_view token : {"(", ".managed", ")"}) lexer_.expect(token);
                declared.is_managed = true;
            } else if (lexer_.peek() == ".ptr" || (is_pointer && space_named(lexer_.peek()))) {
                is_pointer = true;
                lexer_.take();
            } else {
                lexer_.fail();
            }
        }

        if (declared.type.bits == 0) lexer_.fail();
        declared.alignment = std::max(declared.alignment, declared.type.bytes());
        return declared;
    }

    Declaration declarator(Declaration declared) {
        declared.name = lexer_.name();
        if (lexer_.accept("<")) {
            declared.is_range = true;
            declared.elements = lexer_.count();
            lexer_.expect(">");
        }
        while (lexer_.accept("[")) {
            const uint64_t extent = lexer_.peek() == "]" ? 0 : expression(0, 0).value;
            if (extent > most_elements / std::max<uint64_t>(declared.elements, 1)) lexer_.fail();
            declared.elements *= extent;
            lexer_.expect("]");
        }
        return declared;
    }

    std::vector<Declaration> declarations() {
        const Declaration common = specifiers();
        std::vector<Declaration> list;
        do list.push_back(declarator(common));
        while (lexer_.accept(","));

        if (lexer_.accept("=")) {
            list.back().initialiser = lexer_.skip_statement();
        } else {
            lexer_.expect(";");
        }
        return list;
    }

    void statement(std::vector<Statement>& statements) {
        using Kind = Statement::Kind;
        if (lexer_.accept(";")) return;

        if (lexer_.peek() == "{" || lexer_.peek() == "}") {
            statements.push_back({.kind = lexer_.take() == "{" ? Kind::open_scope : Kind::close_scope});
        } else if (lexer_.accept(".loc")) {
            statements.push_back(location());
        } else if (lexer_.accept(".pragma")) {
            lexer_.skip_statement();
        } else if (lexer_.peek().starts_with('.')) {
            for (const Declaration& declared : declarations())
                statements.push_back({.kind = Kind::declaration, .declaration = declared});
        } else {
            instruction_or_label(statements);
        }
    }

    SourceLine source_line() { return {lexer_.count(), lexer_.count(), lexer_.count()}; }

    Statement location() {
        Statement statement{.kind = Statement::Kind::location, .location = source_line()};
        if (!lexer_.accept(",")) return statement;

        lexer_.expect("function_name");
        expression(0, 0);
        lexer_.expect(",");
        lexer_.expect("inlined_at");
        statement.inlined_at = source_line();
        return statement;
    }

    void instruction_or_label(std::vector<Statement>& statements) {
        Statement statement;
        if (lexer_.accept("@")) statement.guard = unary(0);
        statement.name = lexer_.name();

        if (lexer_.accept(":")) {
            if (lexer_.accept(".callprototype") || lexer_.accept(".calltargets")) {
                lexer_.skip_statement();
                return;
            }
            statement.kind = lexer_.accept(".branchtargets") ? Statement::Kind::branch_targets : Statement::Kind::label;
        }

        // Inline PTX may leave a space between modifiers.
        while (statement.kind == Statement::Kind::instruction && lexer_.peek().starts_with('.')) {
            const std::string_view modifier = lexer_.take();
            statement.name = {statement.name.data(), modifier.data() + modifier.size()};
        }

        has_lists_ = statement.name == "call" || statement.name.starts_with("call.");
        if (statement.kind != Statement::Kind::label) statement.operands = operands(";", 0);
        statements.push_back(std::move(statement));
    }

    std::vector<Operand> operands(std::string_view closing, int depth) {
        if (depth > deepest_nesting) lexer_.fail();
        std::vector<Operand> list;
        while (!lexer_.accept(closing)) {
            if (!list.empty()) lexer_.expect(",");
            list.push_back(operand(depth + 1));
            if (lexer_.accept("|"))
                list.back() = {.kind = Operand::Kind::pair, .parts = {list.back(), operand(depth + 1)}};
        }
        return list;
    }

    Operand operand(int depth) {
        if (lexer_.accept("[")) return {.kind = Operand::Kind::address, .parts = operands("]", depth)};
        if (lexer_.accept("{")) return {.kind = Operand::Kind::vector, .parts = operands("}", depth)};
        if (has_lists_ && lexer_.accept("(")) return {.kind = Operand::Kind::list, .parts = operands(")", depth)};
        return expression(0, depth);
    }

    /// A number, or a name with a number added to it.
    Operand expression(size_t level, int depth) {
        if (level == operator_levels.size()) return unary(depth);

        Operand left = expression(level + 1, depth);
        while (lexer_.peek() == operator_levels[level][0] || lexer_.peek() == operator_levels[level][1]) {
            const std::string_view name = lexer_.take();
            const Operand right = expression(level + 1, depth);
            const bool is_offset = left.kind == Operand::Kind::name && (name == "+" || name == "-");
            if (right.kind != Operand::Kind::integer || (left.kind != right.kind && !is_offset)) lexer_.fail();
            left.value = apply_operator(name, left.value, right.value);
        }
        return left;
    }

    Operand unary(int depth) {
        if (depth > deepest_nesting) lexer_.fail();
        if (lexer_.peek() != "-" && lexer_.peek() != "!" && lexer_.peek() != "~" && lexer_.peek() != "+")
            return primary(depth);

        const char sign = lexer_.take()[0];
        Operand value = unary(depth + 1);
        if (sign == '+') return value;
        if (value.kind == Operand::Kind::integer) {
            value.value = sign == '-' ? -value.value : sign == '~' ? ~value.value : uint64_t{value.value == 0};
        } else if (value.kind == Operand::Kind::name && sign == '!') {
            value.is_negated = !value.is_negated;
        } else if (value.kind != Operand::Kind::name && sign == '-') {
            value.value ^= uint64_t{1} << (value.kind == Operand::Kind::float_bits ? 31 : 63);
        } else {
            lexer_.fail();
        }
        return value;
    }

    Operand primary(int depth) {
        if (lexer_.accept("generic") || lexer_.peek() == "(") return in_parentheses(depth);
        if (lexer_.accept("WARP_SZ")) return {.kind = Operand::Kind::integer, .value = threads_in_warp};
        if (!lexer_.is_at_number()) return {.name = lexer_.name()};

        Operand number = number_of(lexer_.take());
        if (lexer_.peek() != "(") return number;
        Operand masked = in_parentheses(depth);
        masked.mask = number.value;
        return masked;
    }

    Operand in_parentheses(int depth) {
        lexer_.expect("(");
        Operand inside = expression(0, depth + 1);
        lexer_.expect(")");
        return inside;
    }

    Lexer lexer_;
    bool has_lists_ = false;  ///< parentheses hold a call's arguments, and not an expression
};

}  // namespace

std::optional<Type> type_named(std::string_view name) {
    using Kind = Type::Kind;
    if (name == "pred") return pred;
    if (name == "tf32") return Type{Kind::tf32, 32};
    if (name == "f16x2") return Type{Kind::real, 32, true};
    if (name == "bf16x2") return Type{Kind::bfloat, 32, true};
    if (name == "bf16") return Type{Kind::bfloat, 16};

    constexpr std::string_view letters = "busf";  // in the order of Kind
    constexpr std::string_view widths[] = {"4", "8", "16", "32", "64"};
    const size_t kind = name.empty() ? std::string_view::npos : letters.find(name[0]);
    if (kind == std::string_view::npos) return std::nullopt;

    const auto* width = std::find(std::begin(widths), std::end(widths), name.substr(1));
    const auto bits = static_cast<uint8_t>(4 << (width - widths));
    if (width == std::end(widths) || (name[0] == 'f' && bits < 16)) return std::nullopt;
    return Type{static_cast<Kind>(kind), bits};
}

ModuleText parse_module(std::string_view text) { return Parser(text).module(); }
std::vector<Statement> parse_body(std::string_view text) { return Parser(text).body(); }
std::vector<Operand> parse_initialiser(std::string_view text) { return Parser(text).initialiser(); }

}  // namespace warpwise::emulator::ptx
