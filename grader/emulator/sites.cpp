#include "emulator/sites.h"

#include <unordered_map>

#include "child/record.h"
#include "emulator/diagnostics.h"

namespace warpwise::emulator {

Sites& sites = *new Sites;
constinit thread_local SiteId replayed_site = 0;

SiteId Sites::intern(uint64_t key) {
    static auto& known = *new std::unordered_map<uint64_t, SiteId>;
    const auto [entry, is_new] = known.try_emplace(key, all_.size());
    if (is_new) {
        const auto caller = static_cast<SiteId>(key >> 32);
        if (all_.size() >> site_bits != 0) refuse("more than a million distinct chains of calls", caller);
        all_.push_back({caller, static_cast<uint32_t>(key), all_[caller].depth + 1});
    }
    return entry->second;
}

SiteId Sites::here() {
    if (replayed_site != 0) return replayed_site;
    const child::Stack stack = child::current_stack();
    SiteId id = 0;
    for (auto frame = stack.rbegin(); frame != stack.rend(); ++frame) {
        const bool is_in_program = *frame >> 32 == 0;  // shared libraries lie higher
        if (is_in_program) id = at(id, *frame);
    }
    return id;
}

std::string Sites::place(SiteId id) const {
    child::Stack stack;
    for (; id != 0; id = all_[id].caller) {
        if (all_[id].address < first_ptx_address) stack.push_back(all_[id].address);
    }
    return child::place(stack);
}

bool Sites::precedes(SiteId a, SiteId b) const {
    // Climb to the function in which the two chains part.
    while (all_[a].depth > all_[b].depth) a = all_[a].caller;
    while (all_[b].depth > all_[a].depth) b = all_[b].caller;
    while (all_[a].caller != all_[b].caller) {
        a = all_[a].caller;
        b = all_[b].caller;
    }

    return all_[a].address < all_[b].address;
}

}  // namespace warpwise::emulator
