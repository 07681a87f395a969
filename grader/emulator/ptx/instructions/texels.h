#pragma once

#include "emulator/api/arrays.h"
#include "emulator/ptx/block.h"

namespace warpwise::emulator::ptx {

/// A column, a row, and a slice or layer.
using TexelIndex = std::array<int64_t, 3>;

/// One lane's way to the elements of the texture or surface object that is the instruction's first input. An object that
/// does not exist, or memory that has been freed, is reported, and the launch ends.
class Texels {
public:
    Texels(Warp& warp, const Instruction& instruction, int lane, bool is_surface);

    const Texture& object() const { return object_; }

    /// The column is counted in bytes.
    uintptr_t address_of(const TexelIndex& place) const;

    /// What was never given a value leaves the instruction's results unset.
    void load(uintptr_t address, void* to, size_t bytes) const;
    void store(uintptr_t address, const void* from, size_t bytes) const;

private:
    const Texture& checked_object(bool is_surface) const;
    void check(uintptr_t address, size_t bytes, Action action) const;

    Warp& warp_;
    const Instruction& instruction_;
    int lane_;
    const Texture& object_;
};

}  // namespace warpwise::emulator::ptx
