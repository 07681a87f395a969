// atom and red, and fences.

#include "emulator/ptx/instructions/memory.h"
#include "emulator/ptx/instructions/reals.h"

namespace warpwise::emulator::ptx {
namespace {

enum AtomicKind : uint8_t {
    add,
    exchange,
    compare_and_swap,
    minimum,
    maximum,
    bit_and,
    bit_or,
    bit_xor,
    increment,
    decrement
};

uint64_t flush_float(uint64_t bits) { return (bits & 0x7F800000) == 0 ? bits & 0x80000000 : bits; }

/// Its last input says whether the memory is global, where a sum of floats has no subnormals.
Scalar real_addition(Type type) {
    if (type == f64)
        return [](uint64_t a, uint64_t b, uint64_t, uint64_t) {
            return std::bit_cast<uint64_t>(std::bit_cast<double>(a) + std::bit_cast<double>(b));
        };
    if (type == f32) {
        return [](uint64_t a, uint64_t b, uint64_t, uint64_t is_global) {
            const auto kept = [&](uint64_t bits) {
                return static_cast<uint32_t>(is_global != 0 ? flush_float(bits) : bits);
            };
            return kept(
                std::bit_cast<uint32_t>(canonical(std::bit_cast<float>(kept(a)) + std::bit_cast<float>(kept(b)))));
        };
    }
    return [type, format = format_of(type)](uint64_t a, uint64_t b, uint64_t, uint64_t) {
        const auto one = [&](uint32_t x, uint32_t y) {
            return rounded_to(format, sum_for_rounding(value_of(x, format), value_of(y, format)));
        };
        return one(a, b) | (type.is_pair ? one(a >> 16, b >> 16) << 16 : 0);
    };
}

/// The new value, from the old one and the operands.
Scalar update_of(AtomicKind kind, Type type) {
    if (!type.is_integer()) return real_addition(type);
    return [=](uint64_t old, uint64_t b, uint64_t c, uint64_t) -> uint64_t {
        b &= low_bits(type.bits);
        switch (kind) {
            case add: return old + b;
            case exchange: return b;
            case compare_and_swap: return old == b ? c : old;
            case minimum: return integer_of(b, type) < integer_of(old, type) ? b : old;
            case maximum: return integer_of(b, type) > integer_of(old, type) ? b : old;
            case bit_and: return old & b;
            case bit_or: return old | b;
            case bit_xor: return old ^ b;
            case increment: return old >= b ? 0 : old + 1;
            case decrement: return old == 0 || old > b ? b : old - 1;
        }
        return old;
    };
}

void check_atomic(Warp& warp, const Instruction& instruction, const MemoryAccess& access, int lane, uint32_t bytes) {
    const bool is_swap = instruction.immediate == compare_and_swap;
    if (is_swap) sites[warp.site_of(instruction)].is_compare_and_swap = true;
    access.observe(lane, 0, bytes, is_swap || warp.value(instruction.inputs[0], lane) == 0);
    if (instruction.immediate != exchange) demand_memory(warp, instruction, lane, access.address_of(lane), bytes);
    unset::mark_set(access.address_of(lane), bytes);
}

template <class T>
void atomic(Warp& warp, const Instruction& instruction, Lanes lanes) {
    for (MemoryAccess access(warp, instruction, lanes, Action::atomic, sizeof(T)); access.next();) {
        const Space space = access.allocation()->space;
        const bool has_rivals = !warp.is_checked && space != Space::shared;
        if (warp.is_checked) access.fence_if_releasing();

        bool has_changed = false;
        for (const int lane : LanesOf(access.lanes())) {
            if (warp.is_checked) check_atomic(warp, instruction, access, lane, sizeof(T));
            const uint64_t b = warp.value(instruction.inputs.front(), lane);
            const uint64_t c = warp.value(instruction.inputs.back(), lane);

            auto* const place = reinterpret_cast<T*>(access.at(lane));
            T old = __atomic_load_n(place, __ATOMIC_RELAXED);
            T updated = 0;
            do {
                updated = static_cast<T>(instruction.scalar(old, b, c, space != Space::shared ? 1 : 0));
            } while (has_rivals &&
                     !__atomic_compare_exchange_n(place, &old, updated, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
            if (!has_rivals) *place = updated;

            has_changed |= updated != old;
            if (!instruction.outputs.empty()) warp.set_value(instruction.outputs[0], lane, old);
        }

        // Nobody waits on a result that is thrown away.
        if (has_changed) warp.block->note_write(space);
        if (!has_changed && !instruction.outputs.empty() && instruction.outputs[0].is_used) access.note_poll();
    }
}

void decode_update(Decoder& decoder) {
    Semantics semantics = semantics_of(decoder);
    semantics.is_atomic = true;
    skip_cache_hints(decoder);
    decoder.has("noftz");
    const int kind = decoder.choose({"add", "exch", "cas", "min", "max", "and", "or", "xor", "inc", "dec"});
    const Type type = decoder.type();
    if (kind < 0 || (kind != add && !type.is_integer())) decoder.fail();

    const size_t at = decoder.opcode() == "atom" ? 1 : 0;
    const Address address = decoder.address(decoder.operand(at), decoder.space());
    std::vector<Slot> inputs{decoder.input(at + 1, type)};
    if (kind == compare_and_swap) inputs.push_back(decoder.input(at + 2, type));
    const std::vector<Slot> outputs = at == 1 ? std::vector{decoder.output(0, type)} : std::vector<Slot>{};

    const Handler handler = for_width(decoder, type, []<class T>(T) -> Handler { return atomic<T>; });
    Instruction& instruction = decoder.emit(handler, Family::memory, outputs, inputs, Use::demands);
    instruction.address = address;
    instruction.semantics = semantics;
    instruction.immediate = kind;
    instruction.scalar = update_of(static_cast<AtomicKind>(kind), type);
}

void fence(Warp& warp, const Instruction& instruction, Lanes lanes) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
    for (const int lane : LanesOf(warp.is_checked ? lanes : 0))
        notify(&Observer::fence, thread_record(warp.index * warp_size + lane), !instruction.semantics.is_for_block);
}

}  // namespace

bool decode_atomic(Decoder& decoder) {
    if (decoder.opcode() == "atom" || decoder.opcode() == "red") {
        decode_update(decoder);
    } else if (decoder.opcode() == "fence" || decoder.opcode() == "membar") {
        decoder.has("gl");
        const Semantics semantics = semantics_of(decoder);
        decoder.emit(fence, Family::control, {}, {}).semantics = semantics;
    } else {
        return false;
    }
    return true;
}

}  // namespace warpwise::emulator::ptx
