#include "emulator/ptx/instructions/texels.h"

#include <cstring>

#include "emulator/diagnostics.h"
#include "emulator/dry_run.h"
#include "emulator/hooks/access.h"
#include "emulator/words.h"

namespace warpwise::emulator::ptx {

Texels::Texels(Warp& warp, const Instruction& instruction, int lane, bool is_surface)
    : warp_(warp), instruction_(instruction), lane_(lane), object_(checked_object(is_surface)) {}

const Texture& Texels::checked_object(bool is_surface) const {
    const Texture* object = find_texture(warp_.value(instruction_.inputs[0], lane_));
    const bool was_created = object != nullptr && object->is_surface == is_surface;
    if (was_created && object->destroyed_at == 0) return *object;

    const AsThread thread(warp_, lane_bit(lane_));
    report({was_created ? Kind::use_after_free : Kind::uninitialized_read,
            warp_.site_of(instruction_),
            capitalised(running_name()) + " uses a " + (is_surface ? "surface" : "texture") + " object that " +
                (was_created ? "has been destroyed." : "was never created."),
            std::string("Make it with ") + (is_surface ? "cudaCreateSurfaceObject" : "cudaCreateTextureObject") +
                " before the launch, and destroy it only after its last use.",
            {{was_created ? object->destroyed_at : 0, "it was destroyed here"}}});
    throw Abort{cudaErrorIllegalAddress};
}

uintptr_t Texels::address_of(const TexelIndex& place) const {
    const cudaPitchedPtr& volume = object_.volume;
    return reinterpret_cast<uintptr_t>(volume.ptr) + (place[2] * volume.ysize + place[1]) * volume.pitch + place[0];
}

void Texels::check(uintptr_t address, size_t bytes, Action action) const {
    Allocation& storage = *object_.storage;
    const bool is_there = !storage.freed && storage.holds(address, bytes);
    if (is_there && !warp_.is_checked) return;

    const AsThread thread(warp_, lane_bit(lane_));
    const SiteId site = warp_.site_of(instruction_);
    if (!is_there) report_invalid(storage, address, bytes, action, site);
    notify(&Observer::access, Access{storage, address, bytes, action, false, false, site, current});
}

void Texels::load(uintptr_t address, void* to, size_t bytes) const {
    check(address, bytes, Action::read);
    std::memcpy(to, reinterpret_cast<const void*>(address), bytes);
    if (!warp_.is_checked || is_dry_run || !unset::has_unset(address, bytes) || unset::mark_of(address) == 0) return;

    const UnsetRead read{address, warp_.site_of(instruction_), static_cast<uint16_t>(bytes), unset::mark_of(address)};
    for (const Slot output : instruction_.outputs) warp_.frame->unset.mark(output.offset, lane_, {read, 0});
}

void Texels::store(uintptr_t address, const void* from, size_t bytes) const {
    check(address, bytes, Action::write);
    std::memcpy(reinterpret_cast<void*>(address), from, bytes);
    warp_.block->note_write(Space::device);
    if (!warp_.is_checked) return;

    unset::mark_set(address, bytes);
    const AsThread thread(warp_, lane_bit(lane_));
    finish_store();
}

}  // namespace warpwise::emulator::ptx
