#pragma once

#include <cstdint>
#include <string>

/// The descriptions that GCC hands to UBSan's handlers.
namespace warpwise::emulator {

struct SourceLocation {
    const char* file;
    uint32_t line, column;
};

struct TypeDescriptor {
    uint16_t kind, info;
    char name[1];

    unsigned bits() const { return 1U << (info >> 1); }
    bool is_signed() const { return (info & 1) != 0; }
};

/// `float [16]` from `'float [16]'`, or from `'t' {aka 'float [16]'}`.
inline std::string type_name(const TypeDescriptor& type) {
    std::string name = static_cast<const char*>(type.name);
    if (name.size() >= 2 && name.front() == '\'') name = name.substr(1, name.size() - 2);
    for (const std::string keyword : {"const ", "struct "}) {
        if (name.starts_with(keyword)) name.erase(0, keyword.size());
    }
    return name;
}

}  // namespace warpwise::emulator
