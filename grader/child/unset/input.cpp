// Library functions that store a program's input. Input may have any bits, even the poison's, so what they store is
// marked as set. Text needs no such care, as it never holds a poison. The linker sends every call here (--wrap).

#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <istream>

#include "child/formats.h"
#include "child/unset/marks.h"

namespace {

void mark_set(const void* memory, size_t bytes) {
    warpwise::unset::clear_marks(reinterpret_cast<uintptr_t>(memory), bytes);
}

/// Marks what the first `stored` conversions of a scanf have stored.
void mark_scanned(const char* format, va_list arguments, int stored) {
    for (const warpwise::child::Conversion& conversion : warpwise::child::conversions_in(format)) {
        if (conversion.starred_sizes > 0) continue;  // here a star means that nothing is stored
        const void* target = va_arg(arguments, void*);
        if (conversion.letter != 'n' && stored-- <= 0) return;
        mark_set(target, conversion.scanned_bytes());
    }
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists
#define WRAP_SCANF(name, parameters, scan)     \
    int __wrap_##name parameters {             \
        va_list arguments, targets;            \
        va_start(arguments, format);           \
        va_copy(targets, arguments);           \
        const int stored = scan;               \
        mark_scanned(format, targets, stored); \
        va_end(targets);                       \
        va_end(arguments);                     \
        return stored;                         \
    }
#define WRAP_SCANFS(prefix)                                                                                   \
    WRAP_SCANF(prefix##scanf, (const char* format, ...), std::vscanf(format, arguments))                      \
    WRAP_SCANF(prefix##fscanf, (FILE * file, const char* format, ...), std::vfscanf(file, format, arguments)) \
    WRAP_SCANF(prefix##sscanf, (const char* text, const char* format, ...), std::vsscanf(text, format, arguments))

#define WRAP_EXTRACTION(symbol, T)                                      \
    std::istream& __real_##symbol(std::istream& in, T& value);          \
    std::istream& __wrap_##symbol(std::istream& in, T& value) {         \
        if (__real_##symbol(in, value)) mark_set(&value, sizeof value); \
        return in;                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

WRAP_SCANFS(__isoc99_)
WRAP_SCANFS(__isoc23_)

WRAP_EXTRACTION(_ZNSirsERs, short)
WRAP_EXTRACTION(_ZNSirsERt, unsigned short)
WRAP_EXTRACTION(_ZNSirsERi, int)
WRAP_EXTRACTION(_ZNSirsERj, unsigned)
WRAP_EXTRACTION(_ZNSirsERl, long)
WRAP_EXTRACTION(_ZNSirsERm, unsigned long)
WRAP_EXTRACTION(_ZNSirsERx, long long)
WRAP_EXTRACTION(_ZNSirsERy, unsigned long long)
WRAP_EXTRACTION(_ZNSirsERf, float)
WRAP_EXTRACTION(_ZNSirsERd, double)
WRAP_EXTRACTION(_ZNSi3getERc, char)
WRAP_EXTRACTION(_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_, char)
WRAP_EXTRACTION(_ZStrsISt11char_traitsIcEERSt13basic_istreamIcT_ES5_Rh, unsigned char)

std::istream& __real__ZNSi4readEPcl(std::istream& in, char* to, std::streamsize bytes);
std::istream& __wrap__ZNSi4readEPcl(std::istream& in, char* to, std::streamsize bytes) {
    mark_set(to, __real__ZNSi4readEPcl(in, to, bytes).gcount());
    return in;
}

size_t __real_fread(void* to, size_t size, size_t count, FILE* file);
size_t __wrap_fread(void* to, size_t size, size_t count, FILE* file) {
    const size_t stored = __real_fread(to, size, count, file);
    mark_set(to, stored * size);
    return stored;
}

ssize_t __real_read(int descriptor, void* to, size_t bytes);
ssize_t __wrap_read(int descriptor, void* to, size_t bytes) {
    const ssize_t stored = __real_read(descriptor, to, bytes);
    if (stored > 0) mark_set(to, stored);
    return stored;
}

}  // extern "C"
