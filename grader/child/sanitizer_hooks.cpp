// Finds the uses of unset values, which the sanitizers miss. The linker sends AddressSanitizer's checks, and the calls
// that allocate and copy, through these functions (sanitizer_hooks.txt).

#include <algorithm>
#include <utility>

#include "child/failing_allocations.h"
#include "child/sanitizers.h"
#include "child/unset/functions.h"
#include "child/unset/tracker.h"

extern "C" void* __real_memset(void* to, int byte, size_t bytes);
extern "C" int __sanitizer_get_ownership(const volatile void* memory);
extern "C" size_t __sanitizer_get_allocated_size(const volatile void* memory);

namespace warpwise::unset {
namespace {

using child::Record;

constexpr size_t largest_object = 1024;
constexpr size_t largest_marked_block = 64 << 20;
constexpr size_t largest_range = size_t{1} << 32;  ///< beyond this a size is a mistake, for the sanitizer to name
constexpr size_t kept_loads = 8;

struct HostThread {
    Tracker tracker;
    uintptr_t loads[kept_loads];  ///< the last few places that loaded something unset, the latest first
    bool is_reading_ahead;        ///< our own code may call the program's instrumented copies of templates
};

constinit thread_local HostThread own{};

uintptr_t address_of(const volatile void* memory) { return reinterpret_cast<uintptr_t>(memory); }

void note_load(uintptr_t instruction) {
    uintptr_t* replaced = std::find(own.loads, own.loads + kept_loads - 1, instruction);
    *replaced = instruction;
    std::rotate(own.loads, replaced, replaced + 1);
}

void read_ahead(Position position, uintptr_t address, size_t bytes, bool loads_unset) {
    if (std::exchange(own.is_reading_ahead, true)) return;
    if (loads_unset) note_load(position.instruction);
    own.tracker.follow(position, address, bytes);
    own.is_reading_ahead = false;
}

__attribute__((always_inline)) inline void go_on(Position position, uintptr_t address, size_t bytes, bool loads_unset) {
    if (own.tracker.is_watching(position.frame) || loads_unset) read_ahead(position, address, bytes, loads_unset);
}

void* as_leftovers(void* memory, size_t bytes) {
    if (memory != nullptr && !own.is_reading_ahead && bytes <= largest_marked_block)
        make_unset(memory, bytes, Poison::leftover);
    return memory;
}

/// GCC can do this too, but by stores that the hooks would take for the program's own.
void fill_frame(uintptr_t frame, size_t bytes) {
    // The sanitizer keeps a pointer of its own at the end.
    __real_memset(reinterpret_cast<void*>(frame), static_cast<Mark>(Poison::compiler), bytes - sizeof(void*));
    begin_frame(frame, bytes);
}

bool is_first_use_at(uintptr_t instruction) {
    static uintptr_t reported[64];
    for (uintptr_t& seen : reported) {
        if (seen == 0 || seen == instruction) return std::exchange(seen, instruction) == 0;
    }
    return false;
}

}  // namespace

void report_use(uintptr_t instruction, const Origin& origin) {
    const bool is_local = poison_of(origin.mark) == Poison::fresh;
    if (!is_local && !is_first_use_at(instruction)) return;

    // A check may use what the answer has returned, and the line to show is then the one that loaded it.
    child::Stack stack = child::current_stack();
    stack.insert(stack.begin(), instruction);
    const std::string user = child::place(stack);
    stack.insert(stack.end(), own.loads, std::find(own.loads, own.loads + kept_loads, 0));

    std::vector<Record> related(1);
    related[0]
        .add("at", child::place({origin.instruction}))
        .add("message", "the value is read here")
        .add("is_aside", true);
    Record record(is_local ? RecordType::diagnostic : RecordType::suspect);
    record.add("kind", name_of(Kind::uninitialized_read)).add("at", child::place(stack)).add("related", related);
    record.add("message", "This line uses a value that was never set.");
    if (is_local) child::end_with(record.add("advice", local_advice));

    // A check may look at leftovers on purpose, so the grader decides by the line whether this counts.
    record.add("advice", member_advice).add("reader", user).send();
}

void note_move(uintptr_t /*to*/, size_t /*bytes*/, const Origin& /*origin*/) {}

}  // namespace warpwise::unset

using namespace warpwise::unset;
using warpwise::child::allocation_fails;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists
#define WRAP_ACCESSES(suffix, parameters, arguments, bytes)                         \
    void __real___asan_load##suffix parameters;                                     \
    void __real___asan_store##suffix parameters;                                    \
    WARPWISE_HOOK void __wrap___asan_load##suffix parameters {                      \
        __real___asan_load##suffix arguments;                                       \
        go_on(WARPWISE_CALLER_POSITION, address, bytes, has_unset(address, bytes)); \
    }                                                                               \
    WARPWISE_HOOK void __wrap___asan_store##suffix parameters {                     \
        __real___asan_store##suffix arguments;                                      \
        mark_set(address, bytes);                                                   \
        go_on(WARPWISE_CALLER_POSITION, address, bytes, false);                     \
    }
#define WRAP_SIZE(bytes) WRAP_ACCESSES(bytes, (uintptr_t address), (address), bytes)

// Variables whose addresses are taken live in frames that AddressSanitizer hands out, and uses again.
#define WRAP_FRAMES(size_class)                                                 \
    uintptr_t __real___asan_stack_malloc_##size_class(size_t bytes);            \
    uintptr_t __wrap___asan_stack_malloc_##size_class(size_t bytes) {           \
        const uintptr_t frame = __real___asan_stack_malloc_##size_class(bytes); \
        if (frame != 0) fill_frame(frame, bytes);                               \
        return frame;                                                           \
    }

#define WRAP_COPY(name)                                                                  \
    void* __real_##name(void* to, const void* from, size_t bytes);                       \
    void* __wrap_##name(void* to, const void* from, size_t bytes) {                      \
        if (bytes <= largest_range) copy_marks(address_of(to), address_of(from), bytes); \
        return __real_##name(to, from, bytes);                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
WRAP_SIZE(1) WRAP_SIZE(2) WRAP_SIZE(4) WRAP_SIZE(8) WRAP_SIZE(16)
WRAP_ACCESSES(N, (uintptr_t address, size_t bytes), (address, bytes), bytes)
WRAP_FRAMES(0) WRAP_FRAMES(1) WRAP_FRAMES(2) WRAP_FRAMES(3) WRAP_FRAMES(4) WRAP_FRAMES(5) WRAP_FRAMES(6)
WRAP_FRAMES(7) WRAP_FRAMES(8) WRAP_FRAMES(9) WRAP_FRAMES(10)
WRAP_COPY(memcpy) WRAP_COPY(memmove)

WARPWISE_HOOK void __sanitizer_cov_trace_pc() { go_on(WARPWISE_CALLER_POSITION, 0, 0, false); }
// clang-format on

void* __wrap_memset(void* to, int byte, size_t bytes) {
    if (bytes <= largest_range) clear_marks(address_of(to), bytes);
    return __real_memset(to, byte, bytes);
}

void* __real_malloc(size_t bytes);
void* __wrap_malloc(size_t bytes) { return allocation_fails() ? nullptr : as_leftovers(__real_malloc(bytes), bytes); }

void* __real_calloc(size_t count, size_t size);
void* __wrap_calloc(size_t count, size_t size) {
    return !own.is_reading_ahead && allocation_fails() ? nullptr : __real_calloc(count, size);
}

void* __real_realloc(void* old, size_t bytes);
void* __wrap_realloc(void* old, size_t bytes) { return allocation_fails() ? nullptr : __real_realloc(old, bytes); }

void* __real__Znam(size_t bytes);
void* __wrap__Znam(size_t bytes) { return as_leftovers(__real__Znam(bytes), bytes); }

/// Containers allocate through this too. Their large blocks are left alone, and so is a last part of a word.
void* __real__Znwm(size_t bytes);
void* __wrap__Znwm(size_t bytes) {
    return as_leftovers(__real__Znwm(bytes), bytes <= largest_object ? bytes - bytes % sizeof(uint32_t) : 0);
}

void __sanitizer_free_hook(const volatile void* memory) {
    if (__sanitizer_get_ownership(memory) != 0) clear_marks(address_of(memory), __sanitizer_get_allocated_size(memory));
}

void warpwise_poison(const volatile void* variable, size_t bytes) noexcept {
    make_unset(const_cast<void*>(variable), bytes);
}

void warpwise_find_unset_members(const volatile void* object, size_t bytes) noexcept {
    mark_unconstructed(address_of(object), bytes);
}

}  // extern "C"
