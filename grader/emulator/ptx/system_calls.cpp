// The functions that the driver gives device code: printf, assert, malloc and free.

#include <cstdio>

#include "child/formats.h"
#include "emulator/api/runtime.h"
#include "emulator/diagnostics.h"
#include "emulator/hooks/access.h"
#include "emulator/hooks/heap.h"
#include "emulator/ptx/block.h"
#include "emulator/ptx/calls.h"
#include "emulator/ptx/decoder.h"

namespace warpwise::emulator::ptx {
namespace {

/// One lane's call.
class SystemCall {
public:
    SystemCall(Warp& warp, const Instruction& instruction, const CallSite& site, int lane)
        : warp_(warp), instruction_(instruction), site_(site), lane_(lane), thread_(warp, lane_bit(lane)) {}

    void print() const {
        const std::string format = text_at(argument(0));
        uint64_t next = argument(1);
        std::string printed;
        size_t done = 0;
        uint32_t values = 0;
        for (const child::Conversion& conversion : child::conversions_in(format)) {
            const size_t start = conversion.text.data() - format.data();
            printed += literal(format.substr(done, start - done)) + formatted(conversion, next);
            done = start + conversion.text.size();
            ++values;
        }
        print_from_device(printed + literal(format.substr(done)), site());
        set_result(values);
    }

    [[noreturn]] void fail() const { fail_assertion(text_at(argument(0)), site()); }

    /// `new` comes to the same call, so the two are not told apart.
    void allocate() const {
        set_result(reinterpret_cast<uint64_t>(allocate_on_device(argument(0), Maker::malloc, "malloc", site())));
    }

    void release() const {
        if (argument(0) != 0) free_on_heap(reinterpret_cast<void*>(argument(0)), Maker::malloc, "free", site());
    }

private:
    SiteId site() const { return warp_.site_of(instruction_); }
    std::byte* frame() const { return warp_.local_of(lane_) + warp_.frame->local_start; }

    uint64_t argument(size_t index) const {
        uint64_t value = 0;
        if (index < site_.arguments.size())
            std::memcpy(&value, frame() + site_.arguments[index].first,
                        std::min<size_t>(site_.arguments[index].second, sizeof value));
        return value;
    }

    template <class T>
    void set_result(T value) const {
        std::memcpy(frame() + site_.result, &value, sizeof value);
        unset::mark_set(reinterpret_cast<uintptr_t>(frame() + site_.result), sizeof value);
    }

    /// Where a generic address leads on the host.
    uintptr_t resolve(uint64_t address, size_t bytes) const {
        const uint64_t offset = address % shared_window;
        if (address - offset == local_window) {
            if (offset + bytes > warp_.frame->local_end) report_outside_locals(Action::read, site());
            return reinterpret_cast<uintptr_t>(warp_.local_of(lane_) + offset);
        }
        if (const uint64_t range = offset >> SharedVariable::range_bits; address - offset == shared_window) {
            if (const SharedStorage* storage = warp_.block->shared(range))
                address = storage->allocation->base + offset - start_of_shared_range(range);
        }

        const Allocation* allocation = memory.near(address);
        if (allocation == nullptr) report_stray(address, Action::read, site());
        if (allocation->freed || allocation->space == Space::host || !allocation->holds(address, bytes))
            report_invalid(*allocation, address, bytes, Action::read, site());
        return address;
    }

    std::string text_at(uint64_t address) const {
        if (address == 0) return "(null)";
        std::string text;
        while (const char c = *reinterpret_cast<const char*>(resolve(address++, 1))) text += c;
        return text;
    }

    /// The values lie one after another, each aligned to its size.
    template <class T>
    T take(uint64_t& next) const {
        next = (next + sizeof(T) - 1) / sizeof(T) * sizeof(T) + sizeof(T);
        const uint64_t offset = next - local_window;
        if (offset > warp_.frame->local_end) {
            report({Kind::bad_format, site(),
                    "The format of this printf asks for more than the values that it is given.",
                    "Give one value for each %, of the type that it names: %d for an int, %f for a float, %zu for a "
                    "size."});
            end_program();
        }

        const uintptr_t address = resolve(next - sizeof(T), sizeof(T));
        if (warp_.is_checked) demand_memory(warp_, instruction_, lane_, address, sizeof(T));
        return *reinterpret_cast<const T*>(address);
    }

    static std::string literal(std::string text) {
        for (size_t at = 0; (at = text.find("%%", at)) != std::string::npos; ++at) text.erase(at, 1);
        return text;
    }

    std::string formatted(const child::Conversion& conversion, uint64_t& next) const {
        std::string pattern(conversion.text);
        for (size_t star = 0; (star = pattern.find('*')) != std::string::npos;)
            pattern.replace(star, 1, std::to_string(take<int>(next)));

        const auto with = [&](auto value) {
            std::string text(std::max(std::snprintf(nullptr, 0, pattern.c_str(), value), 0), ' ');
            std::snprintf(text.data(), text.size() + 1, pattern.c_str(), value);
            return text;
        };
        if (conversion.letter == 'n' || conversion.wants() == child::Passed::long_real) return pattern;
        if (conversion.letter == 's') return with(text_at(take<uint64_t>(next)).c_str());
        if (conversion.wants() == child::Passed::real) return with(take<double>(next));
        return conversion.wants() == child::Passed::integer ? with(take<int>(next)) : with(take<uint64_t>(next));
    }

    Warp& warp_;
    const Instruction& instruction_;
    const CallSite& site_;
    int lane_;
    AsThread thread_;
};

}  // namespace

std::function<void(Warp&, const Instruction&, Lanes)> system_call(std::string_view name, const CallSite& site) {
    void (SystemCall::*function)() const = nullptr;
    if (name == "vprintf") function = &SystemCall::print;
    if (name == "__assertfail") function = &SystemCall::fail;
    if (name == "malloc") function = &SystemCall::allocate;
    if (name == "free") function = &SystemCall::release;
    if (function == nullptr) {
        const bool is_runtimes = name.starts_with("cuda") || name.starts_with("__cuda");
        return refusal_of(is_runtimes
                              ? "a launch or a runtime call from device code"
                              : "a call to `" + plain_name_of(name) + "`, which none of the program's files defines");
    }

    return [=](Warp& warp, const Instruction& instruction, Lanes lanes) {
        for (const int lane : LanesOf(lanes)) (SystemCall(warp, instruction, site, lane).*function)();
    };
}

}  // namespace warpwise::emulator::ptx
