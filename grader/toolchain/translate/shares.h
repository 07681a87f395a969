#pragma once

#include "toolchain/translate/outline.h"

namespace warpwise {

/// Has the product in `a * b / gridDim.x` checked. blockIdx makes it unsigned, so C++ lets it wrap round, but nobody
/// who shares work out among blocks means it to.
void check_block_shares(Tokens& tokens, const Item& function);

}  // namespace warpwise
