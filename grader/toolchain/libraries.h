#pragma once

#include <map>
#include <set>
#include <string>

#include "toolchain/build.h"

/// The libraries that the emulator lacks. To include one is harmless, for an empty header stands in for it. Only a use
/// is refused.
namespace warpwise {

/// Each list is split at spaces. An entry says how a path or a name starts, and with a trailing $ is the whole of it.
struct Library {
    const char* name;
    const char* headers;
    const char* words;             ///< its names outside any namespace
    const char* namespaces = "";   ///< in full, the outermost first
    const char* inner_words = "";  ///< its common names that a using-directive lays open
};

/// What a unit's text says of them, in its headers too.
struct Mentions {
    std::set<std::string> headers;
    std::set<const Library*> included;
    std::set<const Library*> laid_open;          ///< by `using namespace`
    std::map<std::string, std::string> aliases;  ///< for `namespace a = b::c`, "a" has "b::c"
    bool may_have_device_lambda = false;
};

Mentions find_mentions(const Unit& unit);

/// A folder of headers that stand in for those mentioned. For nvcc, each yields to the real one where that exists.
fs::path stand_ins_for(const Mentions& mentions, Target target);

/// The library that a header belongs to; null if none.
const Library* library_of_header(std::string_view header);

/// The library that a symbol of the linker's belongs to; null if none.
const Library* library_of_symbol(std::string_view symbol);

/// Whether `text` matches an entry of such a list.
bool is_listed(std::string_view text, const char* list);

}  // namespace warpwise
