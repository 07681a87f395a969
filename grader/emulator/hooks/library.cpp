// C library functions as the student's code calls them; objcopy points its calls here. The library is not
// instrumented, so the memory that these touch is checked on their behalf.

#include <cassert>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "emulator/api/runtime.h"
#include "emulator/diagnostics.h"
#include "emulator/dry_run.h"
#include "emulator/hooks/access.h"
#include "emulator/words.h"
#include "warpwise_cuda/kernel.h"

using namespace warpwise::emulator;
using warpwise::Kind;

#define CALLER __builtin_return_address(0)

namespace {

void host_function(const char* name, const void* caller) {
    if (current == nullptr) return;
    report(
        {Kind::wrong_execution_space,
         current->site(caller),
         "Device code calls `" + std::string(name) + "`, which exists only on the host. nvcc refuses to compile that.",
         "Of the C library, a kernel has the mathematics, printf, assert, malloc, free, memcpy and memset.",
         {}});
    end_program();
}

const char* checked_text(const char* text, const void* caller) {
    library_access(text, 1, Action::read, caller);
    library_access(text, std::strlen(text) + 1, Action::read, caller);
    return text;
}

}  // namespace

extern "C" {

void* warpwise_memmove(void* to, const void* from, size_t bytes) {
    library_access(from, bytes, Action::read, CALLER);
    library_access(to, bytes, Action::write, CALLER);
    return is_skipped(bytes) ? to : std::memmove(to, from, bytes);
}

void* warpwise_memcpy(void* to, const void* from, size_t bytes) __attribute__((alias("warpwise_memmove")));

void* warpwise_memset(void* to, int byte, size_t bytes) {
    library_access(to, bytes, Action::write, CALLER);
    return is_skipped(bytes) ? to : std::memset(to, byte, bytes);
}

int warpwise_memcmp(const void* a, const void* b, size_t bytes) {
    library_access(a, bytes, Action::read, CALLER);
    library_access(b, bytes, Action::read, CALLER);
    return std::memcmp(a, b, bytes);
}

size_t warpwise_strlen(const char* text) { return std::strlen(checked_text(text, CALLER)); }

int warpwise_puts(const char* text) {
    host_function("puts", CALLER);
    return std::puts(checked_text(text, CALLER));
}

size_t warpwise_fwrite(const void* from, size_t size, size_t count, FILE* file) {
    host_function("fwrite", CALLER);
    library_access(from, size * count, Action::read, CALLER);
    return std::fwrite(from, size, count, file);
}

size_t warpwise_fread(void* to, size_t size, size_t count, FILE* file) {
    host_function("fread", CALLER);
    library_access(to, size * count, Action::write, CALLER);
    return std::fread(to, size, count, file);
}

int warpwise_rand() {
    host_function("rand", CALLER);
    return std::rand();
}

void warpwise_exit(int status) {
    host_function("exit", CALLER);
    std::exit(status);
}

clock_t warpwise_clock() { return current != nullptr ? clock64() : std::clock(); }

int warpwise_printf(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int result = 0;
    if (current == nullptr) {
        result = std::vprintf(format, arguments);
    } else if (char* text = nullptr; (result = vasprintf(&text, format, arguments)) >= 0) {
        print_from_device(text, current->site(CALLER));
        std::free(text);
    }
    va_end(arguments);
    return result;
}

void warpwise_assert_fail(const char* condition, const char* /*file*/, unsigned /*line*/, const char* /*function*/) {
    report({Kind::failed_assertion,
            site_of(CALLER),
            "The assertion `" + std::string(condition) + "` fails for " + actor() + ".",
            "",
            {}});
    if (current != nullptr) abort_kernel(cudaErrorAssert);
    end_program();
}

}  // extern "C"
