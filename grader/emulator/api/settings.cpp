// Choosing a device, where there is one, and the settings that change only how fast a program runs.

#include <algorithm>
#include <cstring>
#include <map>
#include <string_view>

#include "emulator/api/device.h"
#include "emulator/api/runtime.h"

using namespace warpwise::emulator;

namespace {

constexpr std::string_view pci_address = "0000:00:00.0";

unsigned device_flags = cudaDeviceScheduleAuto;
cudaFuncCache cache_preference = cudaFuncCachePreferNone;

std::map<const void*, unsigned>& host_flags() {
    static auto& flags = *new std::map<const void*, unsigned>;
    return flags;
}

/// An API function that does nothing but return `status`.
cudaError_t fixed_status(const char* function, cudaError_t status) {
    return api(function, [&] { return status; });
}

cudaError_t set_flags(unsigned flags) {
    const unsigned schedule = flags & cudaDeviceScheduleMask;
    const bool has_two_schedules = (schedule & (schedule - 1)) != 0;
    if (flags > cudaDeviceMask || has_two_schedules) return cudaErrorInvalidValue;

    device_flags = flags;
    return cudaSuccess;
}

}  // namespace

void warpwise::emulator::note_host_flags(const void* pointer, unsigned flags) { host_flags()[pointer] = flags; }

void warpwise::emulator::reset_settings() {
    device_flags = cudaDeviceScheduleAuto;
    cache_preference = cudaFuncCachePreferNone;
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
    return api(__func__, [&] { return wanted == nullptr ? cudaErrorInvalidValue : set_result(device, 0); });
}

cudaError_t cudaInitDevice(int device, unsigned wanted_flags, unsigned flags) {
    return api(__func__, [&] {
        if (device != 0) return cudaErrorInvalidDevice;
        return (flags & cudaInitDeviceFlagsAreValid) != 0 ? set_flags(wanted_flags) : cudaSuccess;
    });
}

cudaError_t cudaSetValidDevices(int* devices, int count) {
    return api(__func__, [&] {
        if (count < 0 || (devices == nullptr && count > 0)) return cudaErrorInvalidValue;
        const bool all_exist = std::all_of(devices, devices + count, [](int device) { return device == 0; });
        return all_exist ? cudaSuccess : cudaErrorInvalidDevice;
    });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    return api(__func__, [&] { return set_flags(flags); });
}

/// Pinned memory is always mapped, whatever was asked for.
cudaError_t cudaGetDeviceFlags(unsigned* flags) {
    return api(__func__, [&] { return set_result(flags, device_flags | cudaDeviceMapHost); });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* on_host) {
    return api(__func__, [&] {
        const Allocation* allocation = memory.near(on_host);
        const bool is_pinned = allocation != nullptr && allocation->space == Space::pinned && !allocation->freed;
        if (!is_pinned && !is_registered(on_host)) return cudaErrorInvalidValue;
        return set_result(flags, (is_pinned ? host_flags()[allocation->data()] : 0) | cudaHostAllocMapped);
    });
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int device) {
    return api(__func__, [&] {
        if (device != 0) return cudaErrorInvalidDevice;
        if (text == nullptr || length < 1) return cudaErrorInvalidValue;

        const size_t kept = std::min<size_t>(pci_address.size(), length - 1);
        for (size_t i = 0; i < kept; ++i) set_result(text + i, pci_address[i]);
        return set_result(text + kept, '\0');
    });
}

/// The domain and the function may each be left out.
cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* text) {
    return api(__func__, [&] {
        if (text == nullptr || std::strchr(text, ':') == nullptr) return cudaErrorInvalidValue;
        return std::strspn(text, "0:.") == std::strlen(text) ? set_result(device, 0) : cudaErrorInvalidDevice;
    });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
    return api(__func__, [&] { return device == 0 && peer == 0 ? set_result(can, 0) : cudaErrorInvalidDevice; });
}

cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
    return fixed_status(__func__, cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    return fixed_status(__func__, peer == 0 ? cudaErrorPeerAccessNotEnabled : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
    return api(__func__, [&] {
        cache_preference = preference;
        return cudaSuccess;
    });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
    return api(__func__, [&] { return set_result(preference, cache_preference); });
}

/// The banks have a fixed width, so asking for another does nothing.
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return api(__func__, [&] { return set_result(banks, cudaSharedMemBankSizeFourByte); });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) { return fixed_status(__func__, cudaSuccess); }

cudaError_t cudaFuncSetSharedMemConfig(const void* /*kernel*/, cudaSharedMemConfig /*banks*/) {
    return fixed_status(__func__, cudaSuccess);
}

cudaError_t cudaFuncSetCacheConfig(const void* /*kernel*/, cudaFuncCache /*preference*/) {
    return fixed_status(__func__, cudaSuccess);
}

cudaError_t cudaCtxResetPersistingL2Cache() { return fixed_status(__func__, cudaSuccess); }
cudaError_t cudaProfilerStart() { return fixed_status(__func__, cudaSuccess); }
cudaError_t cudaProfilerStop() { return fixed_status(__func__, cudaSuccess); }

/// The flag matters only while a graph is captured.
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned /*flags*/) {
    return cudaEventRecord(event, stream);
}
