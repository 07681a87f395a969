#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/files.h"

/// Installing nvcc for one user, from NVIDIA's Python packages.
namespace warpwise {

/// Where it goes, whether or not it is there. Empty if the user has no home.
fs::path own_toolkit_folder();

/// The pinned releases that may work with that C library and g++, in the order in which to try them.
std::vector<std::string> toolkit_releases_for(std::pair<int, int> glibc, int gcc_major);

/// Installs the first release that builds a kernel here, unless the one that is there does. It is moved into place
/// whole, so an interruption leaves nothing that is used. It is an Error if none works.
void install_toolkit(const std::function<void(const std::string&)>& say);

}  // namespace warpwise
