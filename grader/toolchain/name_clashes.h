#pragma once

#include "toolchain/build.h"

/// An answer is linked with its checks, and a header is even compiled with them. These find answers that would stand in
/// for a part of the checks, whether on purpose or by an unlucky name.
namespace warpwise {

/// A symbol in these objects that belongs to the harness, or that it takes from the C library or the CUDA runtime.
/// Objects that `hold_checks`, compiled with a header of the student's, may add to the harness's namespaces.
std::optional<Diagnostic> find_replaced_symbol(const std::vector<fs::path>& objects, bool hold_checks,
                                               const BuildOptions& options);

/// A macro or a name, in one of the student's `headers`, that would change what the checks in `unit` mean.
std::optional<Diagnostic> find_redefinition(const Unit& unit, const std::vector<std::string>& headers,
                                            const BuildOptions& options);

}  // namespace warpwise
