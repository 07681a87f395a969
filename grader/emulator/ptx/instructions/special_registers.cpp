// %tid and its kin.

#include "emulator/api/device.h"
#include "emulator/ptx/block.h"
#include "emulator/ptx/instructions/handlers.h"

namespace warpwise::emulator::ptx {
namespace {

/// A clock here only advances, fast enough that a loop that waits on it soon ends.
constexpr uint64_t cycles_per_look = 100'000;

uint32_t component_of(uint3 vector, uint64_t axis) { return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z; }

void read_thread_index(Warp& warp, const Instruction& instruction, Lanes lanes) {
    warp.write(instruction.d, warp.thread_index[instruction.immediate], lanes);
}

void read_block_index(Warp& warp, const Instruction& instruction, Lanes lanes) {
    warp.broadcast(instruction.d, component_of(warp.block->position(), instruction.immediate), lanes);
}

template <dim3 Operation::*size>
void read_size(Warp& warp, const Instruction& instruction, Lanes lanes) {
    warp.broadcast(instruction.d, component_of(warp.block->launch().operation.*size, instruction.immediate), lanes);
}

constexpr std::pair<std::string_view, Handler> vector_registers[] = {{"%tid", read_thread_index},
                                                                     {"%ctaid", read_block_index},
                                                                     {"%ntid", read_size<&Operation::block>},
                                                                     {"%nctaid", read_size<&Operation::grid>}};

uint64_t workspace_of(const Warp& warp) {
    warp.block->has_read_workspace = true;
    return warp.block->launch().workspace;
}

uint64_t time_of(Warp& warp, int lane) { return warp.clock += lane == 0 ? cycles_per_look : 0; }

struct ScalarRegister {
    std::string_view name;
    Type type;
    uint64_t (*value)(Warp& warp, int lane);
};

// clang-format off
constexpr ScalarRegister scalar_registers[] = {
    {"%laneid", b32, [](Warp&, int lane) -> uint64_t { return lane; }},
    {"%warpid", b32, [](Warp& warp, int) -> uint64_t { return warp.index; }},
    {"%nwarpid", b32, [](Warp&, int) -> uint64_t { return 64; }},
    {"%smid", b32, [](Warp& warp, int) -> uint64_t { return warp.block->index() % multiprocessor_count(); }},
    {"%nsmid", b32, [](Warp&, int) -> uint64_t { return multiprocessor_count(); }},
    {"%gridid", b64, [](Warp& warp, int) -> uint64_t { return warp.block->launch().operation.index + 1; }},
    {"%lanemask_eq", b32, [](Warp&, int lane) { return uint64_t{1} << lane; }},
    {"%lanemask_lt", b32, [](Warp&, int lane) { return low_bits(lane); }},
    {"%lanemask_le", b32, [](Warp&, int lane) { return low_bits(lane + 1); }},
    {"%lanemask_gt", b32, [](Warp&, int lane) { return ~low_bits(lane + 1); }},
    {"%lanemask_ge", b32, [](Warp&, int lane) { return ~low_bits(lane); }},
    {"%clock", b32, time_of},
    {"%clock64", b64, time_of},
    {"%globaltimer", b64, time_of},
    {"%globaltimer_lo", b32, time_of},
    {"%envreg1", b32, [](Warp& warp, int) { return workspace_of(warp) >> 32; }},
    {"%envreg2", b32, [](Warp& warp, int) { return workspace_of(warp); }},
    {"%dynamic_smem_size", b32, [](Warp& warp, int) -> uint64_t { return warp.block->launch().operation.dynamic_shared_bytes; }},
    {"%total_smem_size", b32, [](Warp&, int) -> uint64_t { return shared_bytes_in_use(); }},
    {"%reserved_smem_offset_1", b32, [](Warp&, int) -> uint64_t { return start_of_shared_range(reserved_shared_range); }},
};
// clang-format on

/// Lane 0 is asked first, whether or not it takes part.
void read_scalar_register(Warp& warp, const Instruction& instruction, Lanes lanes) {
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        const uint64_t value = scalar_registers[instruction.immediate].value(warp, static_cast<int>(lane));
        if (has_lane(lanes, static_cast<int>(lane)))
            warp.set_value(instruction.outputs[0], static_cast<int>(lane), value);
    }
}

}  // namespace

std::optional<Slot> read_special_register(Decoder& decoder, std::string_view name) {
    if (!name.starts_with('%')) return std::nullopt;

    for (const auto& [stem, handler] : vector_registers) {
        const size_t axis = std::string_view("xyz").find(name.back());
        if (name.size() == stem.size() + 2 && name.starts_with(stem) && axis != std::string_view::npos)
            return decoder.step(handler, b32, {}, Use::moves, axis);
    }
    for (const ScalarRegister& each : scalar_registers) {
        if (each.name == name)
            return decoder.step(read_scalar_register, each.type, {}, Use::moves, &each - scalar_registers);
    }
    return std::nullopt;
}

}  // namespace warpwise::emulator::ptx
