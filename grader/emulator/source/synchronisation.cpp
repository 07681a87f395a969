// Barriers, fences, and the calls that the lanes of a warp make together.

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>

#include "child/unset/marks.h"
#include "emulator/checkers/unset_values.h"
#include "emulator/diagnostics.h"
#include "emulator/hooks/access.h"
#include "emulator/quick_run.h"
#include "emulator/source/block.h"
#include "warpwise_cuda/warp.h"

using namespace warpwise::emulator;
using warpwise::Kind;
namespace unset = warpwise::unset;

namespace {

#define CALLER __builtin_return_address(0)

Arrivals barrier(const char* name, const void* caller, int predicate) {
    Thread& thread = device_thread(name);
    return wait_at_barrier(thread, thread.site(caller), predicate != 0);
}

void fence(const char* name, bool whole_device) {
    const Thread& thread = device_thread(name);
    finish_store();
    notify(&Observer::fence, thread, whole_device);
}

const WarpExchange& make_warp_call(const char* name, const void* caller, WarpCall call, unsigned mask,
                                   uint64_t operand) {
    Thread& thread = device_thread(name);
    const SiteId site = thread.site(caller);
    if (call == WarpCall::shuffle && !is_quick_run) thread.events.push_back({0, site, 0, Step::shuffle, Space::device});
    return wait_at_warp_call(thread, site, call, mask, operand);
}

unsigned lanes_with_operand(const WarpExchange& exchange, uint64_t value) {
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < warp_size; ++lane) lanes |= unsigned{exchange.operands[lane] == value} << lane;
    return lanes & exchange.lanes;
}

const WarpExchange& vote(const char* name, const void* caller, unsigned mask, int predicate) {
    return make_warp_call(name, caller, WarpCall::vote, mask, predicate != 0 ? 1 : 0);
}

template <class T, class Combine>
T reduce(const void* caller, unsigned mask, T value, Combine combine) {
    const WarpExchange& exchange =
        make_warp_call("__reduce_sync", caller, WarpCall::reduce, mask, static_cast<unsigned>(value));
    T result = static_cast<T>(exchange.operands[std::countr_zero(exchange.lanes)]);
    for (uint32_t rest = exchange.lanes & (exchange.lanes - 1); rest != 0; rest &= rest - 1) {
        result = combine(result, static_cast<T>(exchange.operands[std::countr_zero(rest)]));
    }
    return result;
}

constexpr auto smaller = [](auto a, auto b) { return std::min(a, b); };
constexpr auto larger = [](auto a, auto b) { return std::max(a, b); };

unsigned source_lane(warpwise_cuda::Shuffle kind, unsigned lane, unsigned argument, unsigned width) {
    using warpwise_cuda::Shuffle;
    const unsigned first = lane & ~(width - 1);
    const unsigned offset = argument % warp_size;
    switch (kind) {
        case Shuffle::index: return first + argument % width;
        case Shuffle::up: return lane >= first + offset ? lane - offset : lane;
        case Shuffle::down: return lane + offset < first + width ? lane + offset : lane;
        case Shuffle::butterfly: return (lane ^ offset) < first + width ? lane ^ offset : lane;
    }
    return lane;
}

uint64_t bits_at(const volatile void* value, size_t bytes) {
    uint64_t bits = 0;
    std::memcpy(&bits, const_cast<const void*>(value), std::min(bytes, sizeof bits));
    return bits;
}

/// The marks that say which of these bytes are unset, packed as the bytes are.
uint64_t marks_of(uintptr_t address, size_t bytes) {
    uint64_t marks = 0;
    if (!unset::has_unset(address, bytes)) return marks;
    for (size_t byte = 0; byte < bytes; ++byte) marks |= uint64_t{unset::mark_of(address + byte)} << (8 * byte);
    return marks;
}

}  // namespace

void __syncthreads() { barrier("__syncthreads", CALLER, 0); }
int __syncthreads_count(int predicate) {
    return static_cast<int>(barrier(__func__, CALLER, predicate).true_predicates);
}
int __syncthreads_or(int predicate) { return barrier(__func__, CALLER, predicate).true_predicates != 0 ? 1 : 0; }
int __syncthreads_and(int predicate) {
    const Arrivals arrivals = barrier(__func__, CALLER, predicate);
    return arrivals.true_predicates == arrivals.threads ? 1 : 0;
}

void __threadfence() { fence(__func__, true); }
void __threadfence_system() { fence(__func__, true); }
void __threadfence_block() { fence(__func__, false); }

void __syncwarp(unsigned mask) { make_warp_call(__func__, CALLER, WarpCall::barrier, mask, 0); }
unsigned __activemask() { return make_warp_call(__func__, CALLER, WarpCall::active_mask, 0, 0).lanes; }
unsigned __ballot_sync(unsigned mask, int predicate) {
    return lanes_with_operand(vote(__func__, CALLER, mask, predicate), 1);
}
int __any_sync(unsigned mask, int predicate) {
    return lanes_with_operand(vote(__func__, CALLER, mask, predicate), 1) != 0 ? 1 : 0;
}
int __all_sync(unsigned mask, int predicate) {
    return lanes_with_operand(vote(__func__, CALLER, mask, predicate), 0) == 0 ? 1 : 0;
}
int __uni_sync(unsigned mask, int predicate) {
    return lanes_with_operand(vote(__func__, CALLER, mask, predicate), predicate != 0 ? 0 : 1) == 0 ? 1 : 0;
}

int __reduce_add_sync(unsigned mask, int value) {
    return static_cast<int>(reduce(CALLER, mask, static_cast<unsigned>(value), std::plus<>()));
}
int __reduce_min_sync(unsigned mask, int value) { return reduce(CALLER, mask, value, smaller); }
int __reduce_max_sync(unsigned mask, int value) { return reduce(CALLER, mask, value, larger); }
unsigned __reduce_add_sync(unsigned mask, unsigned value) { return reduce(CALLER, mask, value, std::plus<>()); }
unsigned __reduce_min_sync(unsigned mask, unsigned value) { return reduce(CALLER, mask, value, smaller); }
unsigned __reduce_max_sync(unsigned mask, unsigned value) { return reduce(CALLER, mask, value, larger); }
unsigned __reduce_and_sync(unsigned mask, unsigned value) { return reduce(CALLER, mask, value, std::bit_and<>()); }
unsigned __reduce_or_sync(unsigned mask, unsigned value) { return reduce(CALLER, mask, value, std::bit_or<>()); }
unsigned __reduce_xor_sync(unsigned mask, unsigned value) { return reduce(CALLER, mask, value, std::bit_xor<>()); }

void __trap() {
    report({Kind::failed_assertion,
            device_thread(__func__).site(CALLER),
            "The kernel stopped itself with __trap().",
            "",
            {}});
    abort_kernel(cudaErrorLaunchFailure);
}

void __nanosleep(unsigned /*nanoseconds*/) { device_thread(__func__).steps_left = 0; }

/// Not a time: it only advances, fast enough that a loop that waits on it soon ends.
long long clock64() {
    constexpr long long cycles_per_step = 100'000;
    return static_cast<long long>(device_thread(__func__).steps) * cycles_per_step;
}

namespace warpwise_cuda {

void shuffle(Shuffle kind, unsigned mask, const volatile void* value, void* result, size_t bytes, unsigned argument,
             int width) {
    Thread& thread = device_thread("__shfl_sync");
    if (width < 1 || width > warpSize || !std::has_single_bit(static_cast<unsigned>(width))) {
        report({Kind::undefined_behavior,
                thread.site(CALLER),
                "This shuffle has a width of " + std::to_string(width) + ".",
                "The width must be 1, 2, 4, 8, 16 or 32.",
                {}});
        abort_kernel(cudaErrorIllegalInstruction);
    }

    const auto address = reinterpret_cast<uintptr_t>(value);
    if (!thread.owns(address)) device_access(thread, address, bytes, Action::read, CALLER);
    thread.operand_marks = marks_of(address, bytes);

    const WarpExchange& exchange =
        make_warp_call("__shfl_sync", CALLER, WarpCall::shuffle, mask, bits_at(value, bytes));
    const unsigned source = source_lane(kind, thread.lane(), argument, width);
    const auto target = reinterpret_cast<uintptr_t>(result);
    if ((exchange.lanes >> source & 1) != 0) {
        std::memcpy(result, &exchange.operands[source], bytes);
        unset::put_marks(target, reinterpret_cast<const unset::Mark*>(&exchange.marks[source]), bytes);
        if (exchange.marks[source] != 0) thread.tracker->note_marked_local(target);
    } else if (!is_quick_run) {
        // CUDA leaves the value undefined, which is no mistake until it is used.
        unset::make_unset(result, bytes);
        thread.tracker->note_marked_local(target);
        last_undefined_shuffle = thread.site(CALLER);
    }
}

unsigned match(unsigned mask, const volatile void* value, size_t bytes) {
    check_value_is_set(reinterpret_cast<uintptr_t>(value), bytes, CALLER);
    const uint64_t bits = bits_at(value, bytes);
    return lanes_with_operand(make_warp_call("__match_sync", CALLER, WarpCall::match, mask, bits), bits);
}

}  // namespace warpwise_cuda
