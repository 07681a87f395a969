#pragma once

#include "toolchain/translate/outline.h"

/// Names that may stand for the same memory.
namespace warpwise {

/// A statement that lists the kernel's pointers for the emulator, if any of them is __restrict__.
std::string list_pointers(const Tokens& tokens, const Item& kernel);

/// Where a function has several `extern __shared__` arrays, its own or the file's, tells the emulator which of them each
/// element is named by.
void name_shared_elements(Tokens& tokens, const std::vector<Item>& items, const Item& function);

}  // namespace warpwise
