#pragma once

#include "emulator/execution/thread.h"

/// A function, and a class's table of virtual functions, have one address on the host and another on the device. Here
/// the two are the same, so an address is told by where it came from.
namespace warpwise::emulator {

extern bool has_host_addresses;

/// These bytes go to the device, by a copy or as a launch's arguments.
void note_addresses_from_host(const void* data, size_t bytes, SiteId site);

/// These are copied from the device, so what they point to is the device's own.
void note_addresses_from_device(const void* data, size_t bytes);

/// A constructor gives an object its table.
void note_construction(const void* object, const void* table);

/// A thread enters the function around `inside`, from `call`.
void check_call(Thread& thread, const void* call, uintptr_t inside);

}  // namespace warpwise::emulator
