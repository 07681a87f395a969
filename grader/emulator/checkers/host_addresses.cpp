#include "emulator/checkers/host_addresses.h"

#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "child/unset/instruction.h"
#include "emulator/api/runtime.h"
#include "emulator/diagnostics.h"
#include "emulator/words.h"

namespace warpwise::emulator {
namespace {

/// An array of objects shows what it holds in its first few.
constexpr size_t most_scanned_bytes = 1024;
constexpr size_t longest_prologue = 512;

/// How the host's address of a function got to the device.
struct AddressOrigin {
    SiteId site;
    bool is_virtual;  ///< the function came in an object's table
};

/// By the address of a function.
std::map<uintptr_t, AddressOrigin>& from_host = *new std::map<uintptr_t, AddressOrigin>;
std::set<uintptr_t>& from_device = *new std::set<uintptr_t>;

uintptr_t function_around(uintptr_t address) {
    return reinterpret_cast<uintptr_t>(_Unwind_FindEnclosingFunction(reinterpret_cast<void*>(address)));
}

bool is_function(uintptr_t address) { return is_read_only(address) && function_around(address + 1) == address; }

uintptr_t word_at(uintptr_t address) { return *reinterpret_cast<const uintptr_t*>(address); }

/// Calls `visit(function, is_virtual)` for each function that the bytes point to, directly or through a table.
template <class Visit>
void for_each_function(const void* data, size_t bytes, const Visit& visit) {
    for (size_t at = 0; at + sizeof(uintptr_t) <= std::min(bytes, most_scanned_bytes); at += sizeof(uintptr_t)) {
        uintptr_t word = 0;
        std::memcpy(&word, static_cast<const char*>(data) + at, sizeof word);
        if (is_function(word)) visit(word, false);

        // Any other pointer to read-only data may lead to a table of virtual functions.
        if (is_function(word) || !is_read_only(word) || word % sizeof word != 0) continue;
        for (uintptr_t entry = word; is_mapped(entry) && is_function(word_at(entry)); entry += sizeof entry)
            visit(word_at(entry), true);
    }
}

/// The function from the host that starts closest below this address, or at it.
const std::pair<const uintptr_t, AddressOrigin>* nearest_from_host(uintptr_t address) {
    const auto after = from_host.upper_bound(address);
    return after == from_host.begin() ? nullptr : &*std::prev(after);
}

Diagnostic indirect_call(SiteId site, const AddressOrigin& origin) {
    return {Kind::wrong_execution_space,
            site,
            capitalised(running_name()) +
                " calls a function through an address that the host took. A function has another "
                "address on the device.",
            "Pass a struct with an operator(), or a __device__ lambda, to a kernel that is a template. Or keep the "
            "address in a __device__ variable, and fetch it with cudaMemcpyFromSymbol.",
            {{origin.site, "the address goes to the device here"}}};
}

Diagnostic virtual_call(SiteId site, const AddressOrigin& origin) {
    return {Kind::device_access_to_host_memory,
            site,
            capitalised(running_name()) +
                " calls a virtual function of an object that the host constructed. Such an object "
                "points to a table of functions in the host's memory.",
            "Construct the object in a kernel, or do without `virtual`: use a template, or a switch on a tag.",
            {{origin.site, "the object goes to the device here"}}};
}

bool is_call_by_name(uintptr_t return_address, uintptr_t function) {
    constexpr size_t direct_call_bytes = 5;
    const unset::Instruction& call = unset::instruction_at(return_address - direct_call_bytes);
    return call.operation == unset::Operation::call && static_cast<uintptr_t>(call.operands[0].number) == function;
}

}  // namespace

bool has_host_addresses = false;

void note_addresses_from_host(const void* data, size_t bytes, SiteId site) {
    for_each_function(data, bytes, [&](uintptr_t function, bool is_virtual) {
        if (!from_device.contains(function)) from_host[function] = {site, is_virtual};
    });
    has_host_addresses = !from_host.empty();
}

void note_addresses_from_device(const void* data, size_t bytes) {
    for_each_function(data, bytes, [](uintptr_t function, bool /*is_virtual*/) {
        if (!from_host.contains(function)) from_device.insert(function);
    });
}

void note_construction(const void* object, const void* table) {
    if (current != nullptr) {
        return for_each_function(&table, sizeof table, [](uintptr_t function, bool /*is_virtual*/) {
            from_host.erase(function);
            from_device.insert(function);
        });
    }

    const Allocation* allocation = memory.near(object);
    if (allocation == nullptr || allocation->space == Space::host) return;
    const std::lock_guard lock(runtime_mutex);
    note_addresses_from_host(&table, sizeof table, sites.here());
}

void check_call(Thread& thread, const void* call, uintptr_t inside) {
    const auto* known = nearest_from_host(inside);
    if (known == nullptr || inside - known->first > longest_prologue) return;
    const auto function = function_around(inside);
    if (function != known->first || is_call_by_name(reinterpret_cast<uintptr_t>(call), function)) return;

    const AddressOrigin& origin = known->second;
    report(origin.is_virtual ? virtual_call(thread.site(call), origin) : indirect_call(thread.site(call), origin));
    abort_kernel(cudaErrorIllegalAddress);
}

}  // namespace warpwise::emulator
