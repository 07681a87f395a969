// Logic, shifts, and fields of bits.

#include "emulator/ptx/instructions/handlers.h"

namespace warpwise::emulator::ptx {
namespace {

constexpr uint32_t not_found = 0xFFFFFFFF;

void logic(Decoder& decoder, int gate) {
    const Type type = decoder.type();
    if (type == pred) {
        decoder.emit_as(predicate_gate(gate), Family::integer, pred, {pred, pred}, use_of_gate(gate));
        return;
    }

    const auto make = [&]<class T>(T) {
        const Handler gates[] = {lanewise([](T a, T b) { return a & b; }), lanewise([](T a, T b) { return a | b; }),
                                 lanewise([](T a, T b) { return a ^ b; })};
        return gates[gate];
    };
    decoder.emit_as(type.bits > 32 ? make(uint64_t{}) : make(uint32_t{}), Family::integer, type, {type, type},
                    Use::combines);
}

void invert(Decoder& decoder) {
    const Type type = decoder.type();
    Handler handler =
        type.bits > 32 ? lanewise([](uint64_t a) { return ~a; }) : lanewise([](uint32_t a) { return ~a; });
    if (type == pred) handler = negate_predicate;
    decoder.emit_as(handler, Family::integer, type, {type}, Use::moves);
}

/// A count beyond the width shifts everything out.
void shift(Decoder& decoder) {
    const Type type = decoder.type();
    const auto left = []<class T>(T) {
        return lanewise(
            [](T a, uint32_t by) { return static_cast<T>(by < 8 * sizeof(T) ? a << by % (8 * sizeof(T)) : 0); });
    };
    const auto right = []<class T>(T) {
        return lanewise([](T a, uint32_t by) {
            constexpr uint32_t last = 8 * sizeof(T) - 1;
            const T shifted = a >> (by < last ? by : last);
            return std::is_signed_v<T> || by <= last ? shifted : T{0};
        });
    };
    const Handler handler =
        decoder.opcode() == "shl" ? for_width(decoder, type, left) : for_integer(decoder, type, right);
    decoder.emit_as(handler, Family::integer, type, {type, b32}, Use::moves);
}

void funnel_shift(Decoder& decoder) {
    const bool is_left = decoder.choose({"r", "l"}) == 1;
    const bool clamps = decoder.choose({"wrap", "clamp"}) == 1;
    const auto shifted = [=](uint64_t low, uint64_t high, uint64_t count, uint64_t) {
        const uint64_t by = clamps ? std::min<uint64_t>(count, 32) : count % 32;
        return is_left ? (high << 32 | low) << by >> 32 : (high << 32 | low) >> by;
    };
    decoder.emit_scalar(shifted, Family::integer, decoder.type(), {b32, b32, b32}, Use::combines);
}

/// Bit 4a + 2b + c of the table is the result for those three bits.
uint64_t look_up_logic(uint64_t a, uint64_t b, uint64_t c, uint64_t table) {
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; ++row) {
        if ((table >> row & 1) != 0)
            result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    }
    return result;
}

/// Each nibble of the selector picks one of the eight bytes, or with its top bit, that byte's sign.
uint32_t permuted(uint32_t low, uint32_t high, uint32_t selector) {
    uint32_t result = 0;
    for (unsigned i = 0; i < 4; ++i, selector >>= 4) {
        const uint32_t byte = ((selector & 4) != 0 ? high : low) >> 8 * (selector & 3) & 0xFF;
        result |= ((selector & 8) != 0 ? (byte >> 7) * 0xFF : byte) << 8 * i;
    }
    return result;
}

void permute(Decoder& decoder) {
    static constexpr uint32_t selectors[][4] = {{0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
                                                {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
                                                {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
    const int mode = decoder.choose({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
    const Handler general = lanewise([](uint32_t a, uint32_t b, uint32_t c) { return permuted(a, b, c); });
    decoder.emit_as(mode < 0 ? general : run_scalar, Family::integer, decoder.type(), {b32, b32, b32}, Use::combines)
        .scalar = [=](uint64_t a, uint64_t b, uint64_t c, uint64_t) { return permuted(a, b, selectors[mode][c % 4]); };
}

/// Only the low byte of a position or a length counts, where the value has 32 bits.
unsigned field_size(uint64_t size, Type type) { return type.bits == 32 ? size & 0xFF : std::min<uint64_t>(size, 0xFF); }

void extract_field(Decoder& decoder) {
    const Type type = decoder.type();
    const auto field = [=](uint64_t a, uint64_t position, uint64_t length, uint64_t) -> uint64_t {
        const unsigned start = std::min(field_size(position, type), 64U);
        const auto bits = static_cast<uint8_t>(std::min(field_size(length, type), 64U));
        return bits == 0 ? 0 : integer_of(static_cast<uint64_t>(integer_of(a, type) >> start), {type.kind, bits});
    };
    decoder.emit_scalar(field, Family::integer, type, {type, b32, b32}, Use::moves);
}

void insert_field(Decoder& decoder) {
    const Type type = decoder.type();
    const auto inserted = [=](uint64_t field, uint64_t base, uint64_t position, uint64_t length) {
        const unsigned start = field_size(position, type);
        if (start >= type.bits) return base;
        const uint64_t mask = low_bits(field_size(length, type)) << start;
        return (base & ~mask) | (field << start & mask);
    };
    decoder.emit_scalar(inserted, Family::integer, type, {type, type, b32, b32}, Use::combines);
}

/// The `offset`th set bit from `base`, up or down.
uint64_t find_nth_set(uint64_t mask, uint64_t base, uint64_t offset, uint64_t /*unused*/) {
    int64_t left = static_cast<int32_t>(offset);
    if (left == 0) return base < 32 && (mask >> base & 1) != 0 ? base : not_found;

    const int direction = left > 0 ? 1 : -1;
    for (uint64_t position = base; position < 32; position += direction) {
        if ((mask >> position & 1) != 0 && (left -= direction) == 0) return position;
    }
    return not_found;
}

/// An instruction that makes a number of one value's bits.
void count_bits(Decoder& decoder, uint64_t (*count)(uint64_t value, Type type)) {
    const Type type = decoder.type();
    const Scalar scalar = [=](uint64_t a, uint64_t, uint64_t, uint64_t) { return count(a, type); };
    decoder.emit_scalar(scalar, Family::integer, decoder.opcode() == "brev" ? type : b32, {type});
}

uint64_t highest_bit(uint64_t value, Type type) {
    return std::bit_width((integer_of(value, type) < 0 ? ~value : value) & low_bits(type.bits)) - 1U;
}

uint64_t distance_of_highest_bit(uint64_t value, Type type) {
    const auto bit = static_cast<uint32_t>(highest_bit(value, type));
    return bit == not_found ? not_found : type.bits - 1 - bit;
}

uint64_t reversed(uint64_t value, Type type) {
    uint64_t result = 0;
    for (unsigned bit = 0; bit < type.bits; ++bit) result = result << 1 | (value >> bit & 1);
    return result;
}

void sized_field(Decoder& decoder) {
    const bool clamps = decoder.choose({"wrap", "clamp"}) == 1;
    const Type type = decoder.type();
    const auto size_of = [=](uint64_t size) {
        return static_cast<uint8_t>(clamps ? std::min<uint64_t>(size, 32) : size % 32);
    };
    const Scalar mask = [=](uint64_t start, uint64_t length, uint64_t, uint64_t) {
        return low_bits(size_of(length)) << size_of(start);
    };
    const Scalar extended = [=](uint64_t a, uint64_t length, uint64_t, uint64_t) -> uint64_t {
        return size_of(length) == 0 ? 0 : integer_of(a, {type.kind, size_of(length)});
    };
    decoder.emit_scalar(decoder.opcode() == "bmsk" ? mask : extended, Family::integer, type, {b32, b32});
}

}  // namespace

bool decode_bits(Decoder& decoder) {
    const std::string_view opcode = decoder.opcode();
    if (opcode == "and" || opcode == "or" || opcode == "xor") {
        logic(decoder, opcode == "and" ? 0 : opcode == "or" ? 1 : 2);
    } else if (opcode == "not") {
        invert(decoder);
    } else if (opcode == "cnot") {
        const Type type = decoder.type();
        const auto is_zero = []<class T>(T) { return lanewise([](T a) { return static_cast<T>(a == 0); }); };
        decoder.emit_as(for_width(decoder, type, is_zero), Family::integer, type, {type});
    } else if (opcode == "shl" || opcode == "shr") {
        shift(decoder);
    } else if (opcode == "shf") {
        funnel_shift(decoder);
    } else if (opcode == "lop3") {
        decoder.emit_scalar(look_up_logic, Family::integer, decoder.type(), {b32, b32, b32, b32}, Use::combines);
    } else if (opcode == "prmt") {
        permute(decoder);
    } else if (opcode == "bfe") {
        extract_field(decoder);
    } else if (opcode == "bfi") {
        insert_field(decoder);
    } else if (opcode == "bmsk" || opcode == "szext") {
        sized_field(decoder);
    } else if (opcode == "fns") {
        decoder.emit_scalar(find_nth_set, Family::integer, decoder.type(), {b32, b32, b32});
    } else if (opcode == "popc") {
        count_bits(decoder, [](uint64_t a, Type) -> uint64_t { return std::popcount(a); });
    } else if (opcode == "clz") {
        count_bits(decoder, [](uint64_t a, Type type) -> uint64_t { return type.bits - std::bit_width(a); });
    } else if (opcode == "bfind") {
        count_bits(decoder, decoder.has("shiftamt") ? distance_of_highest_bit : highest_bit);
    } else if (opcode == "brev") {
        count_bits(decoder, reversed);
    } else {
        return false;
    }
    return true;
}

}  // namespace warpwise::emulator::ptx
