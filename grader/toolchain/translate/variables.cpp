#include "toolchain/translate/variables.h"

#include "support/text.h"
#include "toolchain/translate/outline.h"

namespace warpwise {
namespace {

/// The token that names each variable: the last word before its brackets, its initialiser or the next comma.
std::vector<size_t> declared_names(const Tokens& tokens, size_t begin, size_t end) {
    std::vector<size_t> names;
    size_t name = 0;
    for (size_t i = begin; i <= end;) {
        const Token& token = tokens[i];
        size_t next = std::max(tokens.after(i), after_attribute(tokens, i));
        if (token == "<") next = std::max(next, tokens.after_angles(i, end));

        if (token.is_word() && next == i + 1) name = i;
        if (token == "(" && tokens[i + 1] == "*" && tokens[i + 2].is_word()) name = i + 2;
        if (token == "=") next = tokens.find(i, end, {","});
        if ((token == "," || i == end) && name != 0) names.push_back(name);
        i = next;
    }
    return names;
}

bool has(const Tokens& tokens, size_t begin, size_t end, std::initializer_list<std::string_view> words) {
    return tokens.find(begin, end, words) != end;
}

/// In `code`, $ stands for the variable's name and @ for a name of our own that no other declaration has.
std::string fill_in(const std::string& code, const Tokens& tokens, size_t name) {
    const std::string own = "warpwise_" + std::to_string(name);
    return replace_all(replace_all(code, "@", own), "$", tokens[name].text);
}

std::string declaration_call(const std::string& qualifier, bool in_function) {
    return std::string(in_function ? " " : " [[maybe_unused]] static const int @_declared = ") +
           "::warpwise_cuda::declare_variable(::warpwise_cuda::Qualifier::" + qualifier + ", $, \"$\");";
}

std::string qualifier_of(const Tokens& tokens, size_t begin, size_t end) {
    if (has(tokens, begin, end, {"__constant__"})) return "constant";
    return has(tokens, begin, end, {"__managed__"}) ? "managed" : "device";
}

/// Counts the declaration towards the file's constant memory (warpwise_cuda/limits.h).
std::string constant_memory_check(const Tokens& tokens, size_t begin, size_t end) {
    size_t number = 0;
    for (size_t i = 0; i < begin; ++i) number += tokens[i] == "__constant__" ? 1 : 0;

    std::string bytes = "0";
    for (const size_t name : declared_names(tokens, begin, end)) bytes += fill_in(" + sizeof($)", tokens, name);

    return " static_assert(::warpwise_cuda::ConstantUse<" + std::to_string(number) + ", " + bytes +
           ">::fits, \"warpwise-limit: constant memory\");";
}

}  // namespace

void rewrite_shared(Tokens& tokens, size_t begin, size_t end, bool in_function) {
    const bool is_dynamic = has(tokens, begin, end, {"extern"}) && has(tokens, begin, end, {"["});
    if (has(tokens, begin, end, {"="})) {
        tokens.insert_before(begin,
                             "static_assert(false, \"a __shared__ variable cannot have an initialiser: have one thread "
                             "set it, then call __syncthreads()\"); ");
        return;
    }

    // The declaration itself becomes a typedef, so that the compiler works out the type.
    for (size_t i = begin; i < end; i = tokens.after(i)) {
        if (tokens[i] == "__shared__") tokens.replace(i, "typedef");
        if (tokens[i].is_any({"static", "extern"})) tokens.erase(i, i + 1);
        if (tokens[i].is_any({"alignas", "__attribute__"})) tokens.erase(i, after_attribute(tokens, i));
    }

    const std::string code =
        is_dynamic ? " static @_type& $ = *reinterpret_cast<@_type*>(::warpwise_cuda::dynamic_shared.value);"
                   : " static ::warpwise_cuda::Shared<sizeof(@_type)> @_storage;"
                     " static @_type& $ = *reinterpret_cast<@_type*>(@_storage.value);" +
                         declaration_call("shared", in_function);
    for (const size_t name : declared_names(tokens, begin, end)) {
        tokens.replace(name, fill_in("@_type", tokens, name));
        tokens.insert_after(end, fill_in(code, tokens, name));
    }
}

void rewrite_device_variable(Tokens& tokens, size_t begin, size_t end, bool in_function) {
    const bool has_value = has(tokens, begin, end, {"=", "{"});
    if (has(tokens, begin, end, {"extern"}) && !has_value) return;

    const std::string qualifier = qualifier_of(tokens, begin, end);

    // A section shared with nothing but padding keeps the host's variables out of the way of an overrun. GCC allows
    // none for constants or in templates. Arrays without values go in .bss, so as not to swell the file.
    const bool own_section = !in_function && !has(tokens, begin, end, {"const", "constexpr", "inline"});
    const bool is_blank = !has_value && has(tokens, begin, end, {"["});
    const std::string section =
        std::string(", section(\"") + (is_blank ? ".bss" : ".data") + ".warpwise" + std::to_string(begin) + "\")";
    const std::string attribute = " __attribute__((used, aligned(4096)" + (own_section ? section : "") + ")) ";
    tokens.insert_before(tokens.find(begin, end, {"__device__", "__constant__", "__managed__", "static"}), attribute);

    for (const size_t name : declared_names(tokens, begin, end)) {
        tokens.insert_after(end, fill_in(declaration_call(qualifier, in_function), tokens, name));
    }
    if (qualifier == "constant" && !in_function) tokens.insert_after(end, constant_memory_check(tokens, begin, end));
    if (own_section) tokens.insert_after(end, attribute + fill_in("static char @_padding[4096];", tokens, end));
}

}  // namespace warpwise
