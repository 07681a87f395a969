// Branches, calls and barriers. The scheduler carries them out.

#include "emulator/diagnostics.h"
#include "emulator/ptx/block.h"
#include "emulator/ptx/calls.h"
#include "emulator/ptx/instructions/handlers.h"
#include "emulator/words.h"

namespace warpwise::emulator::ptx {
namespace {

[[noreturn]] void report_bad_function(Warp& warp, const Instruction& instruction, int lane, uint64_t address) {
    const AsThread thread(warp, lane_bit(lane));
    if (is_read_only(address)) {
        report(
            {Kind::wrong_execution_space, warp.site_of(instruction),
             capitalised(running_name()) + " calls a function through an address that the host took.",
             "A function has one address on the host and another on the device. Take it in device code, or keep it in "
             "a __device__ variable and fetch that with cudaMemcpyFromSymbol."});
    } else {
        report({Kind::out_of_bounds, warp.site_of(instruction),
                capitalised(running_name()) + " calls through a pointer that leads to no function.",
                "Check that the pointer was given a value, in device code."});
    }
    throw Abort{cudaErrorInvalidPc};
}

void call_indirectly(Warp& warp, const Instruction& instruction, Lanes lanes, const CallSite& site) {
    const uint64_t* const targets = warp.row<uint64_t>(instruction.a);
    for (Lanes rest = lanes; rest != 0;) {
        const uint64_t target = targets[first_lane(rest)];
        Function* const function = function_at(target);
        if (function == nullptr) report_bad_function(warp, instruction, first_lane(rest), target);

        const Lanes same = rest & lanes_where([&](unsigned lane) { return targets[lane] == target; });
        call_function(warp, instruction, site, *function, same);
        rest &= ~same;
    }
}

Place parameter_named(Decoder& decoder, const Operand& name) {
    const std::optional<Place> place = decoder.scopes().find_place(name.name);
    if (!place || !place->is_in_frame) decoder.fail();
    return *place;
}

void decode_call(Decoder& decoder) {
    decoder.has("uni");
    CallSite site;
    size_t at = 0;
    if (decoder.operand(0).kind == Operand::Kind::list) {
        for (const Operand& result : decoder.operand(at++).parts)
            site.result = parameter_named(decoder, result).address;
    }
    const Operand& target = decoder.operand(at++);
    for (const Operand& argument : at < decoder.operand_count() ? decoder.operand(at).parts : std::vector<Operand>()) {
        const Place place = parameter_named(decoder, argument);
        site.arguments.emplace_back(place.address, place.bytes);
    }

    const std::optional<Slot> pointer = decoder.scopes().find_register(target.name);
    Function* const function = pointer ? nullptr : decoder.module().function_named(target.name);
    if (!pointer && function == nullptr) {
        decoder.emit(run_closure, Family::control, {}, {}).closure = system_call(target.name, site);
        return;
    }

    decoder.code().has_calls = true;
    const std::vector<Slot> inputs = pointer ? std::vector{decoder.input(target, b64)} : std::vector<Slot>{};
    Instruction& instruction = decoder.emit(run_closure, Family::control, {}, inputs, Use::demands);
    instruction.flow = Flow::call;
    instruction.closure = [=](Warp& warp, const Instruction& self, Lanes lanes) {
        function != nullptr ? call_function(warp, self, site, *function, lanes)
                            : call_indirectly(warp, self, lanes, site);
    };
}

/// Its inputs are the barrier's number, how many threads it waits for, and a predicate.
void decode_barrier(Decoder& decoder) {
    const bool is_aligned = decoder.has("aligned") || decoder.opcode() == "bar";
    decoder.has("cta");
    BarrierKind kind = is_aligned ? BarrierKind::wait_aligned : BarrierKind::wait;
    if (decoder.has("arrive")) {
        kind = BarrierKind::arrive;
    } else if (decoder.has("red")) {
        constexpr BarrierKind reductions[] = {BarrierKind::count, BarrierKind::all, BarrierKind::any};
        kind = reductions[std::max(decoder.choose({"popc", "and", "or"}), 0)];
    } else if (!decoder.has("sync")) {
        decoder.fail();
    }

    const size_t at = kind >= BarrierKind::count ? 1 : 0;
    const bool has_count = decoder.operand_count() == 2 * at + 2;
    const std::vector<Slot> inputs{decoder.input(at, b32), has_count ? decoder.input(at + 1, b32) : constant(0, b32),
                                   at == 1 ? decoder.input(decoder.operand_count() - 1, pred) : constant(0, pred)};
    const std::vector<Slot> outputs = at == 1 ? std::vector{decoder.output(0, decoder.type())} : std::vector<Slot>{};
    Instruction& instruction = decoder.emit(nullptr, Family::control, outputs, inputs, Use::demands);
    instruction.flow = Flow::barrier;
    instruction.immediate = static_cast<uint64_t>(kind);
}

void trap(Warp& warp, const Instruction& instruction, Lanes lanes) {
    const AsThread thread(warp, lanes);
    const Launch& launch = warp.block->launch();
    if (warp.block->has_read_workspace && !launch.operation.is_cooperative && warp.is_in_library(instruction)) {
        report({Kind::invalid_launch,
                warp.site_of(instruction),
                "This waits for the whole grid, but the kernel was not launched in a way that keeps all its blocks "
                "running.",
                "Launch it with cudaLaunchCooperativeKernel, in place of <<<...>>>.",
                {{launch.operation.site, "it is launched here"}}});
    } else {
        report({Kind::failed_assertion, warp.site_of(instruction), "The kernel stopped itself with __trap()."});
    }
    throw Abort{cudaErrorLaunchFailure};
}

void sleep(Warp& warp, const Instruction& /*instruction*/, Lanes /*lanes*/) { warp.has_polled_again = true; }

}  // namespace

bool decode_control(Decoder& decoder) {
    const std::string_view opcode = decoder.opcode();
    if (opcode == "bra") {
        decoder.has("uni");
        decoder.emit_jump(Flow::branch, {}, {decoder.operand(0)});
    } else if (opcode == "brx" && decoder.has("idx")) {
        decoder.has("uni");
        const std::vector<Operand>& labels = decoder.labels_listed(decoder.operand(1));
        if (labels.empty()) decoder.fail();
        decoder.emit_jump(Flow::branch, {decoder.input(0, b32)}, labels);
    } else if (opcode == "ret" || opcode == "exit") {
        decoder.has("uni");
        decoder.emit_jump(opcode == "ret" ? Flow::leave : Flow::exit, {}, {});
    } else if (opcode == "call") {
        decode_call(decoder);
    } else if ((opcode == "bar" && !decoder.mentions("warp")) || opcode == "barrier") {
        decode_barrier(decoder);
    } else if (opcode == "trap" || opcode == "brkpt") {
        decoder.emit(trap, Family::control, {}, {});
    } else if (opcode == "nanosleep") {
        decoder.type();
        decoder.emit(sleep, Family::control, {}, {});
    } else {
        return opcode == "pmevent";
    }
    return true;
}

}  // namespace warpwise::emulator::ptx
