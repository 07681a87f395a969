// Finds a kernel that is given one array under two names, one of them __restrict__, and both reads and writes it.

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "emulator/api/runtime.h"
#include "emulator/diagnostics.h"
#include "emulator/words.h"
#include "warpwise_cuda/kernel.h"

namespace warpwise::emulator {
namespace {

struct Argument {
    uintptr_t address;
    const char* name;
    bool is_restricted;
    bool is_writable;
};

/// Those of the launch that this host thread is about to make.
thread_local std::vector<Argument> next_arguments;

bool violates_restrict(const Argument& a, const Argument& b) {
    return &a != &b && a.address == b.address && (a.is_restricted || b.is_restricted) &&
           (a.is_writable || b.is_writable);
}

class RestrictChecker : public Observer {
public:
    void operation_begins(const Operation& /*operation*/) override {
        arguments_ = std::exchange(next_arguments, {});
        first_accesses_.clear();
    }

    uint32_t screen(const WarpAccess& access) override { return access.lanes; }

    void access(const Access& access) override {
        if (access.thread == nullptr || access.action == Action::atomic || mistake_found) return;
        const Argument* through = argument_below(access);
        if (through == nullptr) return;
        const auto other =
            std::ranges::find_if(arguments_, [&](const Argument& a) { return violates_restrict(*through, a); });
        if (other == arguments_.end()) return;

        if (first_accesses_.try_emplace(access.address, access.action).first->second == access.action) return;
        report({Kind::undefined_behavior,
                access.site,
                "`" + std::string(through->name) + "` and `" + other->name +
                    "` are the same array, though __restrict__ "
                    "promises that they are not. The kernel both reads and writes " +
                    element_name(access.allocation, access.address, access.bytes) + ".",
                "The compiler relies on that promise, and may use a value from before the write. Take __restrict__ off "
                "a kernel that works in place, or give it two arrays.",
                {{timeline.running()->site, "it is launched here"}}});
    }

private:
    /// The argument that an access most likely goes through: the nearest below it.
    const Argument* argument_below(const Access& access) const {
        const Argument* nearest = nullptr;
        for (const Argument& argument : arguments_) {
            const bool is_below = argument.address <= access.address && argument.address >= access.allocation.base;
            if (is_below && (nearest == nullptr || argument.address > nearest->address)) nearest = &argument;
        }
        return nearest;
    }

    std::vector<Argument> arguments_;
    std::unordered_map<uintptr_t, Action> first_accesses_;
};

}  // namespace
}  // namespace warpwise::emulator

void warpwise_cuda::note_pointers(std::initializer_list<PointerArgument> pointers) {
    using namespace warpwise::emulator;
    next_arguments.clear();
    for (const PointerArgument& pointer : pointers)
        next_arguments.push_back(
            {reinterpret_cast<uintptr_t>(pointer.address), pointer.name, pointer.is_restricted, pointer.is_writable});

    const auto has_alias = [](const Argument& a) {
        return std::ranges::any_of(next_arguments, [&](const Argument& b) { return violates_restrict(a, b); });
    };
    if (is_unchecked() || std::ranges::none_of(next_arguments, has_alias)) return next_arguments.clear();

    const std::lock_guard lock(runtime_mutex);
    static bool is_observing = false;
    if (!std::exchange(is_observing, true)) observers.insert(observers.begin(), new RestrictChecker);
}
