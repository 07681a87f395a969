// Loads and stores.

#include "emulator/ptx/instructions/memory.h"

#include "emulator/ptx/instructions/unchecked_memory.h"

namespace warpwise::emulator::ptx {
namespace {

constexpr size_t widest_vector_bytes = 32;

template <class T>
T read_at(const std::byte* place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

/// The compiler loads a whole struct where it wants some members, and another thread may be writing the others.
void observe_used_elements(const MemoryAccess& access, const Instruction& instruction, uint32_t bytes) {
    const auto count = static_cast<uint32_t>(instruction.outputs.size());
    const bool is_one_value = count == 1 || bytes < word_bytes || !instruction.semantics.is_plain();
    if (is_one_value || std::ranges::all_of(instruction.outputs, &Slot::is_used))
        return access.observe_load(0, count * bytes);
    for (uint32_t i = 0; i < count; ++i) {
        if (instruction.outputs[i].is_used) access.observe_load(i * bytes, bytes);
    }
}

template <class T>
void load(Warp& warp, const Instruction& instruction, Lanes lanes) {
    const auto count = static_cast<uint32_t>(instruction.outputs.size());
    for (MemoryAccess access(warp, instruction, lanes, Action::read, count * sizeof(T)); access.next();) {
        if (warp.is_checked) observe_used_elements(access, instruction, sizeof(T));
        if (!instruction.semantics.is_plain()) access.note_poll();

        for (uint32_t i = 0; i < count; ++i) {
            const uint32_t start = i * sizeof(T);
            PerLane<Cell<T>> values;
            if (access.is_contiguous() && count == 1) {
                const std::byte* const first = access.at(0);
                // NOLINTNEXTLINE(bugprone-signed-char-misuse): a signed byte is widened with its sign
                for (unsigned lane = 0; lane < warp_size; ++lane) values[lane] = read_at<T>(first + lane * sizeof(T));
            } else {
                // NOLINTNEXTLINE(bugprone-signed-char-misuse): a signed byte is widened with its sign
                for (unsigned lane = 0; lane < warp_size; ++lane) values[lane] = read_at<T>(access.at(lane) + start);
            }
            warp.write(instruction.outputs[i].offset, values, access.lanes());
            if (warp.is_checked && instruction.outputs[i].is_used)
                access.pass_marks_to(instruction.outputs[i], start, sizeof(T));
        }
    }
}

/// A kernel's argument, by its name: the same for every lane, and known to be in bounds.
template <class T>
void load_argument(Warp& warp, const Instruction& instruction, Lanes lanes) {
    const Launch& launch = warp.block->launch();
    if (launch.has_unset_argument) return load<T>(warp, instruction, lanes);
    const auto* const argument =
        reinterpret_cast<const std::byte*>(launch.arguments.data()) + instruction.address.offset;
    warp.broadcast<Cell<T>>(instruction.d, read_at<T>(argument), lanes);
}

template <class T>
void scatter(const MemoryAccess& access, Lanes lanes, const Cell<T>* values, uint32_t start) {
    for (const int lane : LanesOf(lanes)) std::memcpy(access.at(lane) + start, &values[lane], sizeof(T));
}

template <class T>
void store_element(Warp& warp, const Instruction& instruction, const MemoryAccess& access, uint32_t index) {
    const Cell<T>* const values = warp.row<Cell<T>>(instruction.inputs[index].offset);
    const uint32_t start = index * sizeof(T);
    const bool is_vector = instruction.inputs.size() > 1;

    Lanes doubtful = 0;
    if (warp.is_checked && access.allocation() != nullptr) {
        // `bodies[i] = self;` writes only the members that it changes.
        const auto changes = [&](unsigned lane) {
            return read_at<T>(access.at(lane) + start) != static_cast<T>(values[lane]);
        };
        const bool is_struct =
            is_vector && instruction.semantics.is_plain() && access.allocation()->space != Space::shared;
        doubtful = access.screen(access.lanes() & (is_struct ? lanes_where(changes) : all_lanes), start, sizeof(T));
    }

    if (access.is_contiguous() && !is_vector && doubtful == 0 && sizeof(T) >= word_bytes) {
        std::memcpy(access.at(0), values, sizeof(T) * warp_size);
    } else {
        scatter<T>(access, access.lanes() & ~doubtful, values, start);
    }
    for (const int lane : LanesOf(doubtful)) {
        access.observe(lane, start, sizeof(T));
        scatter<T>(access, lane_bit(lane), values, start);
        const AsThread thread(warp, lane_bit(lane));
        finish_store();
    }
    if (warp.is_checked) access.take_marks_from(instruction.inputs[index], start, sizeof(T));
}

/// With one instruction, where the size allows.
void copy_at_once(void* to, const void* from, size_t bytes) {
    using Vector = uint64_t __attribute__((vector_size(16)));
    if (bytes == sizeof(Vector)) {
        *static_cast<volatile Vector*>(to) = *static_cast<const volatile Vector*>(from);
    } else if (bytes == sizeof(uint64_t)) {
        *static_cast<volatile uint64_t*>(to) = *static_cast<const volatile uint64_t*>(from);
    } else {
        std::memcpy(to, from, bytes);
    }
}

/// Other workers must see a pair of words that is stored as one all at once, and only after what came before it.
void store_whole(Warp& warp, const Instruction& instruction, const MemoryAccess& access, uint32_t element_bytes) {
    const size_t bytes = element_bytes * instruction.inputs.size();
    std::atomic_thread_fence(std::memory_order_release);
    for (const int lane : LanesOf(access.lanes())) {
        alignas(16) std::byte whole[widest_vector_bytes];
        for (size_t i = 0; i < instruction.inputs.size(); ++i) {
            const uint64_t value = warp.value(instruction.inputs[i], lane);
            std::memcpy(whole + i * element_bytes, &value, element_bytes);
        }
        copy_at_once(access.at(lane), whole, bytes);
    }
}

/// And they must load it all at once, before what comes after.
template <class T>
void load_whole(Warp& warp, const Instruction& instruction, Lanes lanes) {
    if (warp.is_checked) return load<T>(warp, instruction, lanes);

    const size_t count = instruction.outputs.size();
    for (MemoryAccess access(warp, instruction, lanes, Action::read, count * sizeof(T)); access.next();) {
        access.note_poll();
        for (const int lane : LanesOf(access.lanes())) {
            alignas(16) T whole[widest_vector_bytes / sizeof(T)] = {};
            copy_at_once(whole, access.at(lane), count * sizeof(T));
            for (size_t i = 0; i < count; ++i) warp.set_value(instruction.outputs[i], lane, whole[i]);
        }
    }
    std::atomic_thread_fence(std::memory_order_acquire);
}

template <class T>
void store(Warp& warp, const Instruction& instruction, Lanes lanes) {
    const auto count = static_cast<uint32_t>(instruction.inputs.size());
    for (MemoryAccess access(warp, instruction, lanes, Action::write, count * sizeof(T)); access.next();) {
        if (access.allocation() != nullptr) warp.block->note_write(access.allocation()->space);
        if (!instruction.semantics.is_plain() && !warp.is_checked) {
            store_whole(warp, instruction, access, sizeof(T));
            continue;
        }

        access.fence_if_releasing();
        for (uint32_t i = 0; i < count; ++i) store_element<T>(warp, instruction, access, i);
    }
}

template <class T, class Base>
void load_plain(Warp& warp, const Instruction& instruction, Lanes lanes) {
    UncheckedAccess access;
    if (warp.is_watched || !access.find<Base>(warp, instruction.address, lanes, sizeof(T)))
        return load<T>(warp, instruction, lanes);
    if (lanes == all_lanes) return access.load(warp.row<T>(instruction.d));

    PerLane<T> values;
    access.load(values.data());
    warp.write(instruction.d, values, lanes);
}

template <class T, class Base>
void store_plain(Warp& warp, const Instruction& instruction, Lanes lanes) {
    UncheckedAccess access;
    if (warp.is_watched || !access.find<Base>(warp, instruction.address, lanes, sizeof(T)))
        return store<T>(warp, instruction, lanes);

    warp.block->note_write(access.space());
    access.store(warp.row<T>(instruction.a), lanes);
}

/// Where UncheckedAccess can serve the instruction, calls `make` with values of its type and of its address's.
template <class Make>
void use_plain_handler(Instruction& instruction, Type type, const Make& make) {
    const Address& address = instruction.address;
    const bool is_wide = address.base.is_wide();
    const bool is_served = address.space == StateSpace::shared || (address.space == StateSpace::global && is_wide);
    const bool is_single = instruction.inputs.size() + instruction.outputs.size() == 1;
    if (!is_served || !is_single || !instruction.semantics.is_plain()) return;

    if (type.bits == 32) instruction.run = is_wide ? make(uint32_t{}, uint64_t{}) : make(uint32_t{}, uint32_t{});
    if (type.bits == 64) instruction.run = is_wide ? make(uint64_t{}, uint64_t{}) : make(uint64_t{}, uint32_t{});
}

/// Calls `make` with a value of a C++ type that loads as this one does.
template <class Make>
Handler for_loaded(Decoder& decoder, Type type, const Make& make) {
    if (type.bits == 8) return type.is_signed() ? make(int8_t{}) : make(uint8_t{});
    if (type.bits == 16 && type.is_signed()) return make(int16_t{});
    return for_width(decoder, type, make);
}

void check_vector(Decoder& decoder, size_t operand) {
    constexpr size_t lengths[] = {1, 2, 4};
    if (decoder.elements(operand).size() != lengths[1 + decoder.choose({"v2", "v4"})]) decoder.fail();
}

void decode_load(Decoder& decoder) {
    const Semantics semantics = semantics_of(decoder);
    skip_cache_hints(decoder);
    check_vector(decoder, 0);
    const Type type = decoder.type();
    const Address address = decoder.address(decoder.operand(1), decoder.space());

    std::vector<Slot> outputs;
    for (const Operand& element : decoder.elements(0)) outputs.push_back(decoder.output(element, type));
    Instruction& instruction = emit_load(decoder, type, address, outputs);
    instruction.semantics = semantics;
    if (!semantics.is_plain())
        instruction.run = for_loaded(decoder, type, []<class T>(T) -> Handler { return load_whole<T>; });
    use_plain_handler(instruction, type, []<class T, class Base>(T, Base) -> Handler { return load_plain<T, Base>; });

    const bool is_named = address.base.offset >= Slot::constant_flag;
    if (address.space == StateSpace::parameter && is_named && outputs.size() == 1 &&
        address.offset < decoder.argument_bytes() && type.bytes() <= decoder.argument_bytes() - address.offset)
        instruction.run = for_loaded(decoder, type, []<class T>(T) -> Handler { return load_argument<T>; });
}

void decode_store(Decoder& decoder) {
    const Semantics semantics = semantics_of(decoder);
    skip_cache_hints(decoder);
    check_vector(decoder, 1);
    const Type type = decoder.type();
    const Address address = decoder.address(decoder.operand(0), decoder.space());

    std::vector<Slot> inputs;
    for (const Operand& element : decoder.elements(1)) inputs.push_back(decoder.input(element, type));
    Instruction& instruction = emit_store(decoder, type, address, inputs);
    instruction.semantics = semantics;
    use_plain_handler(instruction, type, []<class T, class Base>(T, Base) -> Handler { return store_plain<T, Base>; });
}

}  // namespace

Semantics semantics_of(Decoder& decoder) {
    const int order = decoder.choose({"relaxed", "acquire", "release", "acq_rel", "sc"});
    decoder.has("weak");
    decoder.has("mmio");
    return {.is_volatile = decoder.has("volatile"),
            .is_atomic = order >= 0,
            .releases = order >= 2,
            .is_for_block = decoder.choose({"cta", "gpu", "sys"}) == 0};
}

void skip_cache_hints(Decoder& decoder) {
    while (decoder.choose({"nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt", "L1", "L2"}) >= 0 ||
           decoder.modifier_after("L1::") || decoder.modifier_after("L2::"))
        continue;
}

Instruction& emit_load(Decoder& decoder, Type type, const Address& address, std::vector<Slot> outputs) {
    const Handler handler = for_loaded(decoder, type, []<class T>(T) -> Handler { return load<T>; });
    const Family family = address.space == StateSpace::parameter || address.is_in_frame ? Family::move : Family::memory;
    Instruction& instruction = decoder.emit(handler, family, std::move(outputs), {}, Use::sees_to_it);
    instruction.address = address;
    return instruction;
}

Instruction& emit_store(Decoder& decoder, Type type, const Address& address, std::vector<Slot> inputs) {
    const Handler handler =
        type.bits == 8 ? store<uint8_t> : for_width(decoder, type, []<class T>(T) -> Handler { return store<T>; });
    Instruction& instruction = decoder.emit(handler, address.is_in_frame ? Family::move : Family::memory, {},
                                            std::move(inputs), Use::sees_to_it);
    instruction.address = address;
    return instruction;
}

bool decode_memory(Decoder& decoder) {
    const std::string_view opcode = decoder.opcode();
    if (opcode == "ld" || opcode == "ldu") {
        decode_load(decoder);
    } else if (opcode == "st") {
        decode_store(decoder);
    } else if (opcode == "prefetch" || opcode == "prefetchu" || opcode == "applypriority" || opcode == "discard") {
        decoder.space();
        skip_cache_hints(decoder);
    } else if (opcode == "createpolicy") {
        decoder.choose({"fractional", "range", "cvt"});
        decoder.space();
        skip_cache_hints(decoder);
        decoder.emit(copy_handler(b64), Family::move, {decoder.output(0, decoder.type())}, {constant(0, b64)});
    } else {
        return false;
    }
    return true;
}

}  // namespace warpwise::emulator::ptx
