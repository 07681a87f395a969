#pragma once

#include <array>
#include <unordered_map>

#include "emulator/checkers/unset_values.h"
#include "emulator/ptx/instruction.h"

/// Follows unset values through registers. Optimised code may well work on one and then throw the result away, so that
/// is reported only once the result is stored, or decides a branch or an address; and then at the line that first used
/// it. A library's code is trusted to know which of its values matter, so there it only passes them on.
namespace warpwise::emulator::ptx {

struct UnsetValue {
    UnsetRead read;
    SiteId used_at;  ///< 0 while it has only been moved
};

using UnsetValues = std::array<UnsetValue, warp_size>;

/// Of one frame.
class UnsetRegisters {
public:
    bool any() const { return !values_.empty(); }

    Lanes lanes_of(uint32_t slot) const {
        return slot / Slot::row_bytes < lanes_.size() ? lanes_[slot / Slot::row_bytes] : 0;
    }
    const UnsetValue& at(uint32_t slot, int lane) const { return values_.at(slot)[lane]; }

    void mark(uint32_t slot, int lane, const UnsetValue& value);
    void clear(uint32_t slot, Lanes lanes);
    void clear_all();

private:
    std::vector<Lanes> lanes_;  ///< by row
    std::unordered_map<uint32_t, UnsetValues> values_;
};

/// Before an instruction runs, in a frame that has any. `lanes` have reached it, and `passing` pass its guard.
void follow_unset(Warp& warp, const Instruction& instruction, Lanes lanes, Lanes passing);

/// Reports it if the register is unset in any of these lanes.
void demand_value(Warp& warp, const Instruction& instruction, uint32_t slot, Lanes lanes);

/// The same, for bytes of memory that one lane uses without loading them.
void demand_memory(Warp& warp, const Instruction& instruction, int lane, uintptr_t address, size_t bytes);

}  // namespace warpwise::emulator::ptx
