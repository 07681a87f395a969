// Shuffles, votes, matches and reductions. ptx/warp_calls.h brings their lanes together.

#include "emulator/ptx/instructions/handlers.h"

namespace warpwise::emulator::ptx {
namespace {

enum ShuffleMode : uint8_t { up, down, butterfly, by_index };

/// The lanes that make the call with this one.
Lanes members_for(const Warp& warp, const Instruction& instruction, int lane) {
    return warp.row<Lanes>(instruction.inputs.back().offset)[lane] & warp.exchange->lanes;
}

Lanes lanes_with(const Exchange& exchange, uint64_t value) {
    return lanes_where([&](unsigned lane) { return exchange.values[lane] == value; });
}

/// What a lane gets from one that takes no part is no mistake until it is used.
void pass_unset(Warp& warp, const Instruction& instruction, Lanes lanes, const PerLane<uint32_t>& sources) {
    const Exchange& exchange = *warp.exchange;
    UnsetRegisters& unset = warp.frame->unset;
    for (const Slot output : instruction.outputs) unset.clear(output.offset, lanes);

    const Lanes lacking = exchange.unset | ~exchange.lanes;
    for (const int lane : LanesOf(lacking == 0 ? 0 : lanes)) {
        const auto source = static_cast<int>(sources[lane]);
        if (has_lane(exchange.unset, source)) {
            unset.mark(instruction.d, lane, exchange.unset_values[source]);
        } else if (has_lane(lacking, source) && !warp.is_in_library(instruction)) {
            last_undefined_shuffle = warp.site_of(instruction);
            unset.mark(instruction.d, lane, {});
        }
    }
}

void shuffle(Warp& warp, const Instruction& instruction, Lanes lanes) {
    const uint32_t* const arguments = warp.row<uint32_t>(instruction.b);
    const uint32_t* const limits = warp.row<uint32_t>(instruction.c);
    const auto mode = static_cast<ShuffleMode>(instruction.immediate);

    // The limit's second byte masks the lane's segment, and its first is the furthest lane within that.
    PerLane<uint32_t> sources;
    const Lanes in_range = lanes_where([&](unsigned own) {
        const auto lane = static_cast<int>(own);
        const auto argument = static_cast<int>(arguments[lane] % warp_size);
        const auto segment = static_cast<int>(limits[lane] >> 8 & (warp_size - 1));
        const int furthest = (lane & segment) | (static_cast<int>(limits[lane] % warp_size) & ~segment);

        int source = (lane & segment) | (argument & ~segment);
        if (mode != by_index) source = mode == up ? lane - argument : mode == down ? lane + argument : lane ^ argument;
        const bool is_in_range = mode == up ? source >= furthest : source <= furthest;
        sources[lane] = is_in_range ? source : lane;
        return is_in_range;
    });

    const Exchange& exchange = *warp.exchange;
    PerLane<uint32_t> results;
    for (unsigned lane = 0; lane < warp_size; ++lane)
        results[lane] = (exchange.lanes >> sources[lane] & 1) != 0 ? exchange.values[sources[lane]] : 0;
    warp.write(instruction.d, results, lanes);
    if (instruction.outputs.size() > 1) warp.write_predicate(instruction.outputs[1].offset, in_range, lanes);

    if (!warp.is_checked) return;
    pass_unset(warp, instruction, lanes, sources);
    notify(&Observer::request,
           Request{warp.site_of(instruction), Step::shuffle, Space::device, 0, lanes, nullptr, warp.index});
}

enum VoteMode : uint8_t { all_true, any_true, uniform, ballot };

void vote(Warp& warp, const Instruction& instruction, Lanes lanes) {
    const Lanes ayes = lanes_with(*warp.exchange, 1);
    for (const int lane : LanesOf(lanes)) {
        const Lanes members = members_for(warp, instruction, lane);
        const Lanes own_ayes = ayes & members;
        const Lanes results[] = {own_ayes == members, own_ayes != 0, own_ayes == 0 || own_ayes == members, own_ayes};
        warp.set_value(instruction.outputs[0], lane, results[instruction.immediate]);
    }
}

void match(Warp& warp, const Instruction& instruction, Lanes lanes) {
    const bool needs_all = instruction.immediate != 0;
    for (const int lane : LanesOf(lanes)) {
        const Lanes members = members_for(warp, instruction, lane);
        const Lanes alike = lanes_with(*warp.exchange, warp.exchange->values[lane]) & members;
        warp.set_value(instruction.outputs[0], lane, needs_all && alike != members ? 0 : alike);
        if (instruction.outputs.size() > 1) warp.set_value(instruction.outputs[1], lane, alike == members ? 1 : 0);
    }
}

void reduce(Warp& warp, const Instruction& instruction, Lanes lanes) {
    Lanes last_members = 0;
    uint64_t result = 0;
    for (const int lane : LanesOf(lanes)) {
        const Lanes members = members_for(warp, instruction, lane);
        if (std::exchange(last_members, members) != members) {
            result = warp.exchange->values[first_lane(members)];
            for (const int other : LanesOf(members & (members - 1)))
                result = instruction.scalar(result, warp.exchange->values[other], 0, 0);
        }
        warp.set_value(instruction.outputs[0], lane, result);
    }
}

void synchronise(Warp& warp, const Instruction& instruction, Lanes lanes) {
    for (Lanes rest = warp.is_checked ? lanes : 0; rest != 0;) {
        const Lanes members = members_for(warp, instruction, first_lane(rest));
        notify(&Observer::warp_barrier, warp.index, members);
        rest &= ~members;
    }
}

void read_active_mask(Warp& warp, const Instruction& instruction, Lanes lanes) {
    warp.broadcast(instruction.d, lanes, lanes);
}

/// The first operand is a result, perhaps with a predicate beside it. Then come inputs of this type, and last the mask.
Instruction& emit_call(Decoder& decoder, Handler handler, WarpCall call, Type result, Type type, size_t input_count) {
    if (!decoder.has("sync") || decoder.operand_count() != input_count + 2) decoder.fail();
    std::vector<Slot> inputs;
    for (size_t i = 1; i <= input_count; ++i) inputs.push_back(decoder.input(i, type));
    inputs.push_back(decoder.input(input_count + 1, b32));

    const Operand& first = decoder.operand(0);
    const std::vector<Slot> outputs =
        first.kind == Operand::Kind::pair
            ? std::vector{decoder.output(first.parts[0], result), decoder.output(first.parts[1], pred)}
            : std::vector{decoder.output(first, result)};
    Instruction& instruction = decoder.emit(handler, Family::warp, outputs, inputs,
                                            call == WarpCall::shuffle ? Use::sees_to_it : Use::demands);
    instruction.flow = Flow::warp_call;
    instruction.warp_call = call;
    return instruction;
}

int chosen(Decoder& decoder, std::initializer_list<std::string_view> modes) {
    const int mode = decoder.choose(modes);
    if (mode < 0) decoder.fail();
    return mode;
}

void decode_reduction(Decoder& decoder) {
    const int operation = chosen(decoder, {"add", "min", "max", "and", "or", "xor"});
    const Type type = decoder.type();
    emit_call(decoder, reduce, WarpCall::reduce, type, type, 1).scalar = [=](uint64_t a, uint64_t b, uint64_t,
                                                                             uint64_t) {
        const bool is_less = integer_of(a, type) < integer_of(b, type);
        const uint64_t results[] = {a + b, is_less ? a : b, is_less ? b : a, a & b, a | b, a ^ b};
        return results[operation];
    };
}

}  // namespace

bool decode_warp_call(Decoder& decoder) {
    const std::string_view opcode = decoder.opcode();
    if (opcode == "shfl") {
        const int mode = chosen(decoder, {"up", "down", "bfly", "idx"});
        emit_call(decoder, shuffle, WarpCall::shuffle, decoder.type(), b32, 3).immediate = mode;
    } else if (opcode == "vote") {
        const int mode = chosen(decoder, {"all", "any", "uni", "ballot"});
        emit_call(decoder, vote, WarpCall::vote, decoder.type(), pred, 1).immediate = mode;
    } else if (opcode == "match") {
        const int mode = chosen(decoder, {"any", "all"});
        emit_call(decoder, match, WarpCall::match, b32, decoder.type(), 1).immediate = mode;
    } else if (opcode == "redux") {
        decode_reduction(decoder);
    } else if (opcode == "activemask") {
        decoder.emit_as(read_active_mask, Family::warp, decoder.type(), {});
    } else if (opcode == "bar" && decoder.has("warp")) {
        decoder.has("sync");
        decoder.emit(synchronise, Family::control, {}, {decoder.input(0, b32)}, Use::demands).flow = Flow::warp_call;
    } else {
        return false;
    }
    return true;
}

}  // namespace warpwise::emulator::ptx
