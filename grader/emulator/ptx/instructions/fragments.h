#pragma once

#include "emulator/ptx/instructions/memory.h"

/// A matrix whose elements are spread over the registers of a warp.
namespace warpwise::emulator::ptx {

/// A is m by k, and B k by n.
struct Shape {
    unsigned m = 0, n = 0, k = 0;
};

/// Takes a modifier such as .m16n8k16.
Shape shape_of(Decoder& decoder);

/// It is made of tiles of 8 rows, down the matrix and then across. Each row of a tile is shared by four lanes, and each
/// of those holds a run of neighbouring elements. B counts as n by k, so that its runs lie along k as those of A do.
struct Fragment {
    unsigned rows, columns;
    Type element;
    unsigned run;

    /// 'a', 'b', or any other letter for the sums.
    static Fragment of(Decoder& decoder, char role, Shape shape, Type element);

    /// For each lane. A register may repeat them: wmma's halves always take eight.
    unsigned elements() const { return rows * columns / warp_size; }
    unsigned per_register() const { return std::max(32U / element.bits, 1U); }
    unsigned registers() const { return elements() / per_register(); }
    Type register_type() const { return element.bits > 32 ? b64 : b32; }

    unsigned row_of(unsigned lane, unsigned index) const { return lane / 4 + 8 * (index / run % (rows / 8)); }
    unsigned column_of(unsigned lane, unsigned index) const {
        return (index / run / (rows / 8) * 4 + lane % 4) * run + index % run;
    }
};

/// Emits an instruction that the whole warp must reach together.
Instruction& emit_for_whole_warp(Decoder& decoder, std::vector<Slot> outputs, std::vector<Slot> inputs, Family family,
                                 const std::function<void(Warp&, const Instruction&)>& work);

/// wmma.load and wmma.store; ldmatrix and movmatrix.
void decode_fragment_move(Decoder& decoder, bool is_load);
void decode_load_matrix(Decoder& decoder);
void decode_transpose(Decoder& decoder);

}  // namespace warpwise::emulator::ptx
