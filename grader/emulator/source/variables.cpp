#include "emulator/source/variables.h"

#include "child/unset/marks.h"
#include "emulator/execution/kernels.h"
#include "emulator/execution/thread.h"
#include "warpwise_cuda/kernel.h"

namespace warpwise::emulator {
namespace {

/// The shared variables that the running launch may use.
std::vector<Allocation*>& in_use = *new std::vector<Allocation*>;
/// Those declared outside any function, which every launch may use.
std::vector<Allocation*>& always_in_use = *new std::vector<Allocation*>;

Allocation& adopt_shared(uintptr_t base, size_t bytes) {
    using Layout = warpwise_cuda::Shared<1>;
    return memory.adopt(base, bytes, Space::shared, sizeof(Layout::before), sizeof(Layout::after));
}

void clear(const Allocation& variable) {
    if (!is_unchecked()) unset::make_unset(variable.data(), variable.bytes);
}

}  // namespace

void prepare_shared_memory(size_t dynamic_bytes) {
    auto& storage = warpwise_cuda::dynamic_shared.value;
    static Allocation& dynamic = adopt_shared(reinterpret_cast<uintptr_t>(storage), sizeof storage);
    dynamic.bytes = dynamic_bytes;
    in_use = always_in_use;
    in_use.push_back(&dynamic);
}

void clear_shared_memory() {
    for (const Allocation* variable : in_use) clear(*variable);
}

}  // namespace warpwise::emulator

namespace warpwise_cuda {

using namespace warpwise::emulator;

Shared<most_dynamic_shared_bytes> dynamic_shared;

int declare(Qualifier qualifier, const volatile void* address, size_t bytes, const char* name, const char* signature,
            size_t element_bytes) {
    const auto base = reinterpret_cast<uintptr_t>(address);
    Allocation* variable = memory.near(base);
    if (variable == nullptr || variable->base != base) {
        const Space space = qualifier == Qualifier::constant  ? Space::constant
                            : qualifier == Qualifier::managed ? Space::managed
                                                              : Space::device;
        variable =
            qualifier == Qualifier::shared ? &adopt_shared(base, bytes) : &memory.adopt(base, bytes, space, 0, 0);
        variable->name = name;
        variable->made_at = site_of(__builtin_return_address(0));
        variable->set_element(signature, element_bytes);
        if (qualifier == Qualifier::shared && current == nullptr) always_in_use.push_back(variable);
    }
    if (qualifier == Qualifier::shared && current != nullptr &&
        variable->launch_seen != timeline.running()->first_tick) {
        variable->launch_seen = timeline.running()->first_tick;
        in_use.push_back(variable);
        clear(*variable);
        claim_shared_memory(bytes);
    }
    return 0;
}

}  // namespace warpwise_cuda
