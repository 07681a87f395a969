// malloc, new and their kin as the student's code calls them; objcopy points its calls here. What they hand out lies
// in the emulator's arena, so overruns and stale pointers on the host are found as they are on the device.

#include "emulator/hooks/heap.h"

#include <malloc.h>

#include <bit>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <new>

#include "child/failing_allocations.h"
#include "child/unset/marks.h"
#include "emulator/api/device.h"
#include "emulator/api/runtime.h"
#include "emulator/checkers/leaks.h"
#include "emulator/checkers/unset_values.h"
#include "emulator/dry_run.h"
#include "emulator/execution/thread.h"
#include "emulator/hooks/access.h"
#include "emulator/hooks/check_heap.h"

extern "C" void __libc_free(void* pointer);
extern "C" void* __libc_realloc(void* pointer, size_t bytes);

namespace warpwise::emulator {
namespace {

/// Each takes a page and a stack trace, so a program that makes very many small ones gets plain memory after these.
constexpr size_t most_small_allocations = 4096;
constexpr size_t most_allocations = 50'000;
constexpr size_t small_bytes = 1024;

/// Containers allocate through plain `new` too. Their large blocks are left alone, and so is a last part of a word.
constexpr size_t largest_object = 1024;

size_t device_heap_used = 0;

void* untracked(size_t bytes) {
    has_untracked_memory = true;
    return std::malloc(bytes);
}

void fill(const Allocation& allocation) {
    const size_t bytes = allocation.bytes;
    if (allocation.maker != Maker::new_object) return unset::make_unset(allocation.data(), bytes);
    if (bytes <= largest_object)
        unset::make_unset(allocation.data(), bytes - bytes % sizeof(uint32_t), unset::Poison::leftover);
}

void* allocate(size_t bytes, Maker maker, const char* made_by, bool is_unset, const void* caller) {
    const std::lock_guard lock(runtime_mutex);
    if (maker == Maker::malloc && child::allocation_fails()) return nullptr;
    if (current != nullptr) return allocate_on_device(bytes, maker, made_by, current->site(caller));

    static size_t made = 0;
    if (++made > (bytes < small_bytes ? most_small_allocations : most_allocations)) return untracked(bytes);
    const Allocation* allocation = memory.allocate(bytes, Space::host, maker, made_by, sites.here());
    if (allocation == nullptr) return untracked(bytes);
    if (is_unset && !is_dry_run) fill(*allocation);
    return allocation->data();
}

/// Whatever the emulator allocates starts a page.
void* allocate_aligned(size_t alignment, size_t bytes, const char* made_by, const void* caller) {
    void* const pointer = allocate(bytes, Maker::malloc, made_by, true, caller);
    if (alignment == 0 || reinterpret_cast<uintptr_t>(pointer) % alignment == 0) return pointer;
    std::free(pointer);
    has_untracked_memory = true;
    return std::aligned_alloc(alignment, bytes);
}

/// A kernel has no exceptions, so there `new` returns null.
void* or_throw(void* pointer) {
    if (pointer == nullptr && current == nullptr) throw std::bad_alloc();
    return pointer;
}

void release(void* pointer, Maker maker, const char* function, const void* caller) {
    if (pointer == nullptr) return;
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    const bool never_allocated = is_static_variable(address) || is_read_only(address) || is_on_host_stack(address);
    if (!Memory::in_arena(pointer) && !never_allocated) return std::free(pointer);
    const std::lock_guard lock(runtime_mutex);
    free_on_heap(pointer, maker, function, site_of(caller));
}

}  // namespace

void* allocate_on_device(size_t bytes, Maker maker, const char* made_by, SiteId site) {
    const bool fits = bytes <= device_heap_limit() - std::min(device_heap_limit(), device_heap_used);
    const Allocation* allocation = fits ? memory.allocate(bytes, Space::device, maker, made_by, site) : nullptr;
    if (allocation == nullptr) {
        last_failed_allocation = site;
        return nullptr;
    }
    device_heap_used += bytes;
    if (!is_unchecked()) fill(*allocation);
    return allocation->data();
}

void free_on_heap(void* pointer, Maker maker, const char* function, SiteId site) {
    if (free_allocation(pointer, maker, function, site) != cudaSuccess) return;
    if (const Allocation& freed = *memory.near(pointer); freed.space == Space::device) device_heap_used -= freed.bytes;
}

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

void* warpwise_aligned_alloc(size_t alignment, size_t bytes) {
    return allocate_aligned(alignment, bytes, "aligned_alloc", CALLER);
}

int warpwise_posix_memalign(void** pointer, size_t alignment, size_t bytes) {
    if (!std::has_single_bit(alignment) || alignment < sizeof(void*)) return EINVAL;
    void* const made = allocate_aligned(alignment, bytes, "posix_memalign", CALLER);
    return made != nullptr && set_result(pointer, made) == cudaSuccess ? 0 : ENOMEM;
}

void* warpwise_new(size_t bytes) { return or_throw(allocate(bytes, Maker::new_object, "new", true, CALLER)); }
void* warpwise_new_array(size_t bytes) { return or_throw(allocate(bytes, Maker::new_array, "new[]", true, CALLER)); }

void warpwise_free(void* pointer) { release(pointer, Maker::malloc, "free", CALLER); }
void warpwise_delete(void* pointer) { release(pointer, Maker::new_object, "delete", CALLER); }
void warpwise_delete_sized(void* pointer, size_t /*bytes*/) { release(pointer, Maker::new_object, "delete", CALLER); }
void warpwise_delete_array(void* pointer) { release(pointer, Maker::new_array, "delete[]", CALLER); }
void warpwise_delete_array_sized(void* pointer, size_t /*bytes*/) {
    release(pointer, Maker::new_array, "delete[]", CALLER);
}

/// The standard library says which of a vector's room holds elements.
void __sanitizer_annotate_contiguous_container(const char* begin, const char* end, const char* /*old_middle*/,
                                               const char* middle) {
    if (Memory::in_arena(begin) && memory.near(begin)->data() == begin)
        memory.near(begin)->bytes_in_use = middle == end ? SIZE_MAX : middle - begin;
}

// Libraries and checks may be handed such memory to free or to grow, so these two are replaced for everyone.

void free(void* pointer) noexcept {
    forget_block(pointer);
    if (!Memory::in_arena(pointer)) {
        warpwise::unset::clear_marks(reinterpret_cast<uintptr_t>(pointer), malloc_usable_size(pointer));
        return __libc_free(pointer);
    }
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
    copy_unset(moved, old.data(), std::min(bytes, old.bytes));
    std::memcpy(moved, old.data(), std::min(bytes, old.bytes));
    release(pointer, Maker::malloc, "realloc", CALLER);
    return moved;
}

}  // extern "C"
