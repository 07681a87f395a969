// Linked into C++ programs that run under AddressSanitizer and UBSan. It turns their reports into records, and finds
// the reads of unset variables that they miss.

#include <sys/auxv.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "child/failing_allocations.h"
#include "child/poison.h"
#include "child/record.h"

extern "C" {
void __ubsan_get_current_report_data(const char** kind, const char** message, const char** file, unsigned* line,
                                     unsigned* column, char** address);
void __sanitizer_set_death_callback(void (*callback)());
int __real_main(int argc, char** argv, char** environment);
void* __real_malloc(size_t bytes);
void* __real_calloc(size_t count, size_t size);
void* __real_realloc(void* old, size_t bytes);
void __real___asan_load1(uintptr_t address);
void __real___asan_load2(uintptr_t address);
void __real___asan_load4(uintptr_t address);
void __real___asan_load8(uintptr_t address);
void __real___asan_store1(uintptr_t address);
void __real___asan_store2(uintptr_t address);
}

namespace warpwise::child {
namespace {

/// What GCC puts in locals that the grader could not mark, and AddressSanitizer in new memory.
constexpr uint32_t compiler_pattern = 0xFEFEFEFE;

[[noreturn]] void end_with(const Record& record) {
    std::fflush(nullptr);
    record.send();
    if (std::getenv("WARPWISE_DEBUG") != nullptr) std::raise(SIGTRAP);
    _exit(1);
}

Record unset_read(RecordType type, const char* advice) {
    Record record(type);
    return record.add("kind", name_of(Kind::uninitialized_read))
        .add("at", place(current_stack()))
        .add("message", unset_message)
        .add("advice", advice);
}

/// The standard library may look at unset memory of its own, so the grader decides by the line whether this counts.
void suspect(const void* caller) {
    static const void* reported[64];
    for (const void*& seen : reported) {
        if (seen == caller) return;
        if (seen != nullptr) continue;
        seen = caller;
        return unset_read(RecordType::suspect,
                          "Members with no initialiser, and memory from `new` or `malloc`, hold leftovers until you "
                          "store something there. Give them a value first.")
            .add("reader", place({reinterpret_cast<uintptr_t>(caller)}))
            .send();
    }
}

template <size_t Bytes>
void check_read(uintptr_t address, const void* caller) {
    if constexpr (Bytes < 4) {
        if (is_unset_small_variable(address, Bytes) || is_poison(address, Bytes))
            end_with(unset_read(RecordType::diagnostic, unset_advice));
    } else {
        uint32_t words[Bytes / 4];
        std::memcpy(words, reinterpret_cast<const void*>(address), Bytes);
        if (words[0] != words[Bytes / 4 - 1]) return;
        if (words[0] == poison_word) end_with(unset_read(RecordType::diagnostic, unset_advice));
        if (words[0] == compiler_pattern) suspect(caller);
    }
}

/// LeakSanitizer takes a pointer that is left over on the stack, from a call that has ended, for a live one.
__attribute__((noinline)) void wipe_dead_stack() {
    char dead[64 << 10];
    explicit_bzero(dead, sizeof dead);
}

/// AddressSanitizer's own handler would print over the program's output.
void on_crash(int number, siginfo_t* details, void* /*context*/) {
    constexpr uintptr_t stack_reach = uintptr_t{100} << 20;
    if (number == SIGABRT) end_with(Record(RecordType::aborted).add("at", place(current_stack())));
    const bool out_of_stack = getauxval(AT_RANDOM) - reinterpret_cast<uintptr_t>(details->si_addr) < stack_reach;
    const char* check = number == SIGFPE ? "integer-divide-by-zero" : out_of_stack ? "stack-overflow" : "wild-pointer";
    end_with(Record(RecordType::sanitizer).add("check", check).add("at", place(current_stack())));
}

__attribute__((constructor)) void prepare() {
    static char handler_stack[256 << 10];
    const stack_t stack{handler_stack, 0, sizeof handler_stack};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT}) sigaction(number, &action, nullptr);
    __sanitizer_set_death_callback([] {
        std::fflush(nullptr);
        Record(RecordType::sanitizer).send();  // the report itself is in its log file
    });
    std::signal(SIGXCPU, [](int) { end_with(Record(RecordType::stuck).add("at", place(current_stack()))); });
}

}  // namespace
}  // namespace warpwise::child

using namespace warpwise::child;
using warpwise::RecordType;

#if __GNUC__ >= 12
/// Where the library's own checks end up. Its version prints a long line that would only bury the diagnostic.
namespace std {
[[noreturn]] void __glibcxx_assert_fail(const char* /*file*/, int /*line*/, const char* /*function*/,
                                        const char* condition) noexcept {
    end_with(Record(RecordType::aborted)
                 .add("at", place(current_stack()))
                 .add("condition", condition == nullptr ? "" : condition));
}
}  // namespace std
#endif

#define WRAP_LOAD(bytes)                                         \
    void __wrap___asan_load##bytes(uintptr_t address) {          \
        __real___asan_load##bytes(address);                      \
        check_read<bytes>(address, __builtin_return_address(0)); \
    }
#define WRAP_STORE(bytes)                                \
    void __wrap___asan_store##bytes(uintptr_t address) { \
        __real___asan_store##bytes(address);             \
        note_small_write(address);                       \
    }

extern "C" {

WRAP_LOAD(1)
WRAP_LOAD(2)
WRAP_LOAD(4)
WRAP_LOAD(8)
WRAP_STORE(1)
WRAP_STORE(2)

void* __wrap_malloc(size_t bytes) { return allocation_fails() ? nullptr : __real_malloc(bytes); }
void* __wrap_calloc(size_t count, size_t size) { return allocation_fails() ? nullptr : __real_calloc(count, size); }
void* __wrap_realloc(void* old, size_t bytes) { return allocation_fails() ? nullptr : __real_realloc(old, bytes); }

int __wrap_main(int argc, char** argv, char** environment) {
    const int status = __real_main(argc, argv, environment);
    wipe_dead_stack();
    return status;
}

/// UBSan calls this just before it prints.
void __ubsan_on_report() {
    const char* kind = "";
    const char* message = "";
    const char* file = "";
    unsigned line = 0;
    unsigned column = 0;
    char* address = nullptr;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    end_with(
        Record(RecordType::sanitizer).add("check", kind).add("message", message).add("at", place(current_stack())));
}

}  // extern "C"
