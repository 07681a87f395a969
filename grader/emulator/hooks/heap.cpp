// malloc, new and their kin as the student's code calls them; objcopy points its calls here. What they hand out lies
// in the emulator's arena, so overruns and stale pointers on the host are found as they are on the device.

#include <cstdlib>
#include <cstring>
#include <new>

#include "child/failing_allocations.h"
#include "child/poison.h"
#include "emulator/api/runtime.h"
#include "emulator/dry_run.h"
#include "emulator/execution/thread.h"
#include "emulator/hooks/check_heap.h"

extern "C" void __libc_free(void* pointer);
extern "C" void* __libc_realloc(void* pointer, size_t bytes);

namespace warpwise::emulator {
namespace {

/// Each takes a page and a stack trace, so a program that makes very many small ones gets plain memory after these.
constexpr size_t most_small_allocations = 4096;
constexpr size_t most_allocations = 50'000;
constexpr size_t small_bytes = 1024;

void* allocate(size_t bytes, Maker maker, const char* made_by, bool poisoned, const void* caller) {
    const std::lock_guard lock(runtime_mutex);
    static size_t made = 0;
    const bool on_device = current != nullptr;
    if (maker == Maker::malloc && child::allocation_fails()) return nullptr;
    if (!on_device && ++made > (bytes < small_bytes ? most_small_allocations : most_allocations))
        return std::malloc(bytes);
    Allocation* allocation =
        memory.allocate(bytes, on_device ? Space::device : Space::host, maker, made_by, site_of(caller));
    if (allocation == nullptr) return on_device ? nullptr : std::malloc(bytes);
    if (poisoned && !is_dry_run) child::fill_with_poison(allocation->data(), (bytes + 3) / 4 * 4);
    return allocation->data();
}

void* or_throw(void* pointer) {
    if (pointer == nullptr) throw std::bad_alloc();
    return pointer;
}

void release(void* pointer, Maker maker, const char* function, const void* caller) {
    if (pointer == nullptr) return;
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    const bool never_allocated = is_static_variable(address) || is_read_only(address) || is_on_host_stack(address);
    if (!Memory::in_arena(pointer) && !never_allocated) return std::free(pointer);
    const std::lock_guard lock(runtime_mutex);
    free_allocation(pointer, maker, function, site_of(caller));
}

}  // namespace
}  // namespace warpwise::emulator

using namespace warpwise::emulator;

#define CALLER __builtin_return_address(0)

extern "C" {

void* warpwise_malloc(size_t bytes) { return allocate(bytes, Maker::malloc, "malloc", true, CALLER); }

void* warpwise_calloc(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) return nullptr;
    void* pointer = allocate(bytes, Maker::malloc, "calloc", false, CALLER);
    if (pointer != nullptr && !Memory::in_arena(pointer)) std::memset(pointer, 0, bytes);
    return pointer;
}

/// The standard containers allocate through this too, and may look at memory that they have not set (as
/// std::vector<bool> does), so only what is as small as a lone `new int` is poisoned.
void* warpwise_new(size_t bytes) { return or_throw(allocate(bytes, Maker::new_object, "new", bytes == 4, CALLER)); }
void* warpwise_new_array(size_t bytes) { return or_throw(allocate(bytes, Maker::new_array, "new[]", true, CALLER)); }

void warpwise_free(void* pointer) { release(pointer, Maker::malloc, "free", CALLER); }
void warpwise_delete(void* pointer) { release(pointer, Maker::new_object, "delete", CALLER); }
void warpwise_delete_sized(void* pointer, size_t /*bytes*/) { release(pointer, Maker::new_object, "delete", CALLER); }
void warpwise_delete_array(void* pointer) { release(pointer, Maker::new_array, "delete[]", CALLER); }
void warpwise_delete_array_sized(void* pointer, size_t /*bytes*/) {
    release(pointer, Maker::new_array, "delete[]", CALLER);
}

// Libraries and checks may be handed such memory to free or to grow, so these two are replaced for everyone.

void free(void* pointer) noexcept {
    forget_block(pointer);
    if (!Memory::in_arena(pointer)) return __libc_free(pointer);
    const std::lock_guard lock(runtime_mutex);
    const Allocation& allocation = *memory.near(pointer);
    free_allocation(pointer, allocation.space == Space::host ? allocation.maker : Maker::malloc, "free", sites.here());
}

void* realloc(void* pointer, size_t bytes) noexcept {
    forget_block(pointer);
    if (!Memory::in_arena(pointer)) return __libc_realloc(pointer, bytes);
    void* moved = allocate(bytes, Maker::malloc, "realloc", true, CALLER);
    if (moved == nullptr) return nullptr;
    const Allocation& old = *memory.near(pointer);
    std::memcpy(moved, old.data(), std::min(bytes, old.bytes));
    release(pointer, Maker::malloc, "realloc", CALLER);
    return moved;
}

}  // extern "C"
