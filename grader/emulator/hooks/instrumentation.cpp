// The student's code is compiled with -fsanitize=thread and -fsanitize-coverage=trace-pc, but linked with these
// functions in place of the sanitizer's library. They see its every load, store, call and branch.

#include <utility>

#include "child/poison.h"
#include "emulator/dry_run.h"
#include "emulator/hooks/access.h"
#include "emulator/hooks/struct_copies.h"

using namespace warpwise::emulator;
namespace child = warpwise::child;

namespace {

/// Recursion would make chains of calls without end, so deeper calls than this share a site.
constexpr unsigned deepest_call = 14;

/// GCC traces one more branch after a function has announced its exit. It lies within this many bytes.
constexpr uintptr_t epilogue_bytes = 16;

inline void check_variable(uintptr_t address, size_t bytes, Action action, const void* caller) {
    if (action == Action::write) {
        if (bytes < 4) child::note_small_write(address);
    } else if (bytes < 4 ? child::is_unset_small_variable(address, bytes) || child::is_poison(address, bytes)
                         : bytes <= 8 && child::is_poison(address, bytes)) {
        report_unset_variable(caller);
    }
}

__attribute__((always_inline)) inline void touch(const void* pointer, size_t bytes, Action action, const void* caller,
                                                 Manner manner = {}) {
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    if (Thread* thread = current) {
        if (!thread->owns(address)) return device_access(*thread, address, bytes, action, caller, manner);
        note_local_access(*thread, address, bytes, action, manner.is_copy || bytes == 16);
    } else if (Allocation* allocation = memory.near(address)) {
        return host_access(*allocation, address, bytes, action, manner);
    }
    if (!manner.is_copy) check_variable(address, bytes, action, caller);
}

}  // namespace

#define CALLER __builtin_return_address(0)

#define DEFINE_ACCESSES(bytes)                                                                                  \
    void __tsan_read##bytes(void* p) { touch(p, bytes, Action::read, CALLER); }                                 \
    void __tsan_write##bytes(void* p) { touch(p, bytes, Action::write, CALLER); }                               \
    void __tsan_volatile_read##bytes(void* p) { touch(p, bytes, Action::read, CALLER, {.is_volatile = true}); } \
    void __tsan_volatile_write##bytes(void* p) { touch(p, bytes, Action::write, CALLER, {.is_volatile = true}); }

extern "C" {

DEFINE_ACCESSES(1)
DEFINE_ACCESSES(2)
DEFINE_ACCESSES(4)
DEFINE_ACCESSES(8)
DEFINE_ACCESSES(16)

void __tsan_read_range(void* p, size_t bytes) { touch(p, bytes, Action::read, CALLER, {.is_copy = true}); }
void __tsan_write_range(void* p, size_t bytes) { touch(p, bytes, Action::write, CALLER, {.is_copy = true}); }
void __tsan_vptr_update(void** p, void* /*table*/) { touch(p, sizeof *p, Action::write, CALLER); }
void __tsan_init() {}

void __tsan_func_entry(void* call) {
    Thread* thread = current;
    if (thread == nullptr) return;
    for (Loan& loan : thread->loans) loan.is_touched = true;  // it may be this call's argument, and is no result
    if (sites[thread->call].depth < deepest_call) {
        thread->call = thread->site(call);
    } else {
        ++thread->deeper_calls;
    }
}

void __tsan_func_exit() {
    Thread* thread = current;
    if (thread == nullptr) return;
    thread->last_exit = reinterpret_cast<uintptr_t>(CALLER);
    // What lies below this frame belongs to functions that have returned.
    const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    if (!thread->loans.empty()) {
        overwrite_borrowed(*thread, thread->stack, frame - thread->stack);
        return_borrowed(*thread, frame,
                        *reinterpret_cast<const uintptr_t*>(frame));  // up to the caller's frame pointer
    }
    if (thread->deeper_calls > 0) {
        --thread->deeper_calls;
    } else {
        thread->call = sites[thread->call].caller;
    }
}

void __sanitizer_cov_trace_pc() {
    Thread* thread = current;
    if (thread == nullptr && is_dry_run) spend_host_steps(1);
    if (thread == nullptr) return;
    if (reinterpret_cast<uintptr_t>(CALLER) - std::exchange(thread->last_exit, 0) <= epilogue_bytes) return;
    finish_store();
    thread->copying_to = 0;
    const SiteId site = thread->site(CALLER);
    thread->events.push_back({0, site, 0, Step::branch, Space::device});
    ++thread->steps;
    if (--thread->steps_left > 0) return;
    thread->waiting_at = site;
    yield();
}

}  // extern "C"
