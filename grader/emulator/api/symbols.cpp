// Reaching a __device__ or __constant__ variable from the host.

#include "emulator/api/copies.h"
#include "emulator/api/runtime.h"
#include "emulator/diagnostics.h"

using namespace warpwise::emulator;

namespace {

void report_bad_symbol(const char* function, const std::string& what, const std::string& advice) {
    report({warpwise::Kind::bad_copy, sites.here(), std::string(function) + " " + what + ".", advice, {}});
}

/// The device variable that the host knows by that address; null, reported, if there is none.
Allocation* find_symbol(const char* function, const void* symbol) {
    Allocation* variable = memory.near(symbol);
    if (variable != nullptr && variable->maker == Maker::declaration && variable->data() == symbol)
        return variable->storage != nullptr ? variable->storage : variable;
    report_bad_symbol(
        function, "was given something that is not a __device__ or __constant__ variable",
        "Pass the variable itself, with no & and no quotation marks. For memory from cudaMalloc, use cudaMemcpy.");
    return nullptr;
}

cudaError_t copy_symbol(const char* function, bool to_symbol, const void* symbol, const void* other, size_t bytes,
                        size_t offset, cudaMemcpyKind kind, std::optional<cudaStream_t> stream) {
    return api(function, [&] {
        const Allocation* variable = find_symbol(function, symbol);
        if (variable == nullptr) return cudaErrorInvalidSymbol;

        const int symbol_side_bit = to_symbol ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
        if (kind != cudaMemcpyDefault && (kind & symbol_side_bit) == 0) {
            report_bad_symbol(function, "is told a direction that puts the device variable on the host",
                              "Leave the direction out: its default is right.");
            return cudaErrorInvalidMemcpyDirection;
        }
        if (offset >= variable->bytes && bytes > 0) {
            report_bad_symbol(function,
                              "is asked to start at byte " + std::to_string(offset) + " of `" + variable->name +
                                  "`, which has only " + std::to_string(variable->bytes) + " bytes",
                              "The offset is in bytes, as the size is.");
            return cudaErrorInvalidValue;
        }

        const Rows symbol_side{static_cast<const char*>(variable->data()) + offset, bytes};
        const Rows other_side{other, bytes};
        return copy_rows(function, to_symbol ? symbol_side : other_side, to_symbol ? other_side : symbol_side, bytes, 1,
                         kind, stream);
    });
}

}  // namespace

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
    return copy_symbol(__func__, true, symbol, from, bytes, offset, kind, {});
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
    return copy_symbol(__func__, false, symbol, to, bytes, offset, kind, {});
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(__func__, true, symbol, from, bytes, offset, kind, stream);
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
    return copy_symbol(__func__, false, symbol, to, bytes, offset, kind, stream);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
    return api(__func__, [&] {
        Allocation* variable = find_symbol("cudaGetSymbolAddress", symbol);
        if (variable != nullptr) variable->address_given = true;
        return variable == nullptr ? cudaErrorInvalidSymbol : set_result(pointer, variable->data());
    });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
    return api(__func__, [&] {
        const Allocation* variable = find_symbol("cudaGetSymbolSize", symbol);
        return variable == nullptr ? cudaErrorInvalidSymbol : set_result(bytes, variable->bytes);
    });
}
