// tex, on texture objects of one to three dimensions, and on layers of them.

#include "emulator/api/arrays.h"
#include "emulator/diagnostics.h"
#include "emulator/hooks/access.h"
#include "emulator/ptx/block.h"
#include "emulator/ptx/instructions/reals.h"
#include "emulator/words.h"

namespace warpwise::emulator::ptx {
namespace {

constexpr unsigned channels = 4;

/// A GPU interpolates with weights of eight bits.
constexpr double weight_steps = 256;

/// The channels of one element. A double holds any float or integer exactly.
using Texel = std::array<double, channels>;

struct Lookup {
    unsigned dimensions;
    bool is_layered;
    bool has_integer_coordinates;
};

/// One lane's look at a texture.
class Sampler {
public:
    Sampler(Warp& warp, const Instruction& instruction, int lane)
        : warp_(warp),
          instruction_(instruction),
          lane_(lane),
          texture_(checked_texture()),
          sizes_{texture_.volume.xsize, texture_.volume.ysize, texture_.depth} {}

    /// The inputs are the texture, any layer, and the coordinates.
    Texel sample(const Lookup& lookup) {
        const bool interpolates =
            !lookup.has_integer_coordinates && texture_.sampling.filterMode == cudaFilterModeLinear;
        std::array<int64_t, 3> corner{};
        std::array<double, 3> weights{};
        if (lookup.is_layered)
            corner[2] =
                static_cast<int64_t>(std::min<uint64_t>(warp_.value(instruction_.inputs[1], lane_), sizes_[2] - 1));

        for (unsigned axis = 0; axis < lookup.dimensions; ++axis) {
            const auto bits =
                static_cast<uint32_t>(warp_.value(instruction_.inputs[axis + (lookup.is_layered ? 2 : 1)], lane_));
            double at = lookup.has_integer_coordinates ? static_cast<double>(static_cast<int32_t>(bits))
                                                       : std::bit_cast<float>(bits);
            if (texture_.sampling.normalizedCoords != 0 && !lookup.has_integer_coordinates)
                at *= static_cast<double>(sizes_[axis]);
            at = std::isnan(at) ? 0 : std::clamp(at, -0x1p40, 0x1p40);
            if (interpolates) at = std::floor((at - 0.5) * weight_steps + 0.5) / weight_steps;
            corner[axis] = static_cast<int64_t>(std::floor(at));
            weights[axis] = interpolates ? at - std::floor(at) : 0;
        }
        if (!interpolates) return fetch(corner, lookup.dimensions);

        Texel sum{};
        for (unsigned neighbour = 0; neighbour < 1U << lookup.dimensions; ++neighbour) {
            std::array<int64_t, 3> place = corner;
            double weight = 1;
            for (unsigned axis = 0; axis < lookup.dimensions; ++axis) {
                place[axis] += neighbour >> axis & 1;
                weight *= (neighbour >> axis & 1) != 0 ? weights[axis] : 1 - weights[axis];
            }
            const Texel texel = weight != 0 ? fetch(place, lookup.dimensions) : Texel{};
            for (unsigned i = 0; i < channels; ++i) sum[i] += weight * texel[i];
        }
        return sum;
    }

    bool has_floats() const {
        return texture_.format.f == cudaChannelFormatKindFloat ||
               texture_.sampling.readMode == cudaReadModeNormalizedFloat;
    }

private:
    const Texture& checked_texture() const {
        const Texture* texture = find_texture(warp_.value(instruction_.inputs[0], lane_));
        if (texture != nullptr && texture->destroyed_at == 0) return *texture;

        const AsThread thread(warp_, lane_bit(lane_));
        report({texture != nullptr ? Kind::use_after_free : Kind::uninitialized_read,
                warp_.site_of(instruction_),
                capitalised(running_name()) + " reads a texture object that " +
                    (texture != nullptr ? "has been destroyed." : "was never created."),
                "Make it with cudaCreateTextureObject before the launch, and destroy it only after its last use.",
                {{texture != nullptr ? texture->destroyed_at : 0, "it was destroyed here"}}});
        throw Abort{cudaErrorIllegalAddress};
    }

    /// Negative for the border. Only normalised coordinates can wrap or be mirrored.
    int64_t addressed(int64_t index, unsigned axis) const {
        const auto size = static_cast<int64_t>(sizes_[axis]);
        const cudaTextureAddressMode mode =
            texture_.is_linear ? cudaAddressModeBorder : texture_.sampling.addressMode[axis];
        if (mode == cudaAddressModeBorder) return index < size ? index : -1;
        if (mode == cudaAddressModeClamp || texture_.sampling.normalizedCoords == 0)
            return std::clamp<int64_t>(index, 0, size - 1);

        const int64_t period = mode == cudaAddressModeWrap ? size : 2 * size;
        const int64_t within = (index % period + period) % period;
        return within < size ? within : period - 1 - within;
    }

    Texel fetch(std::array<int64_t, 3> place, unsigned dimensions) const {
        for (unsigned axis = 0; axis < dimensions; ++axis) {
            place[axis] = addressed(place[axis], axis);
            if (place[axis] < 0) return border();
        }

        const size_t bytes = texture_.format.bytes();
        const cudaPitchedPtr& volume = texture_.volume;
        const uintptr_t address = reinterpret_cast<uintptr_t>(volume.ptr) +
                                  (place[2] * volume.ysize + place[1]) * volume.pitch + place[0] * bytes;
        check(address, bytes);

        Texel texel{};
        const size_t channel_bytes = texture_.format.x / 8;
        for (size_t i = 0; i * channel_bytes < bytes; ++i) {
            uint32_t bits = 0;
            std::memcpy(&bits, reinterpret_cast<const void*>(address + i * channel_bytes), channel_bytes);
            texel[i] = channel_of(bits);
        }
        return texel;
    }

    Texel border() const {
        Texel texel{};
        if (has_floats() && !texture_.is_linear) std::ranges::copy(texture_.sampling.borderColor, texel.begin());
        return texel;
    }

    double channel_of(uint32_t bits) const {
        const auto width = static_cast<uint8_t>(texture_.format.x);
        if (texture_.format.f == cudaChannelFormatKindFloat)
            return width == 32 ? std::bit_cast<float>(bits) : float_of_half(bits);

        const bool is_signed = texture_.format.f == cudaChannelFormatKindSigned;
        const auto value = static_cast<double>(
            integer_of(bits, {is_signed ? Type::Kind::signed_integer : Type::Kind::unsigned_integer, width}));
        return has_floats() ? std::max(value / static_cast<double>(low_bits(is_signed ? width - 1 : width)), -1.0)
                            : value;
    }

    void check(uintptr_t address, size_t bytes) const {
        Allocation& storage = *texture_.storage;
        const bool is_there = !storage.freed && storage.holds(address, bytes);
        if (is_there && !warp_.is_checked) return;

        const AsThread thread(warp_, lane_bit(lane_));
        const SiteId site = warp_.site_of(instruction_);
        if (!is_there) report_invalid(storage, address, bytes, Action::read, site);
        notify(&Observer::access, Access{storage, address, bytes, Action::read, false, false, site, current});
    }

    Warp& warp_;
    const Instruction& instruction_;
    int lane_;
    const Texture& texture_;
    std::array<size_t, 3> sizes_;
};

void sample(Warp& warp, const Instruction& instruction, Lanes lanes, const Lookup& lookup) {
    if (warp.is_checked) LaneCounts::add(warp.counts.accesses, lanes);
    for (const int lane : LanesOf(lanes)) {
        Sampler sampler(warp, instruction, lane);
        const Texel texel = sampler.sample(lookup);
        for (unsigned i = 0; i < channels; ++i) {
            const uint32_t bits = sampler.has_floats() ? std::bit_cast<uint32_t>(static_cast<float>(texel[i]))
                                                       : static_cast<uint32_t>(static_cast<int64_t>(texel[i]));
            warp.set_value(instruction.outputs[i], lane, bits);
        }
    }
}

}  // namespace

bool decode_texture(Decoder& decoder) {
    if (decoder.opcode() != "tex") return false;

    const int geometry = decoder.choose({"1d", "2d", "3d", "a1d", "a2d"});
    if (geometry < 0 || !decoder.has("v4") || decoder.type().bits != 32) decoder.fail();
    const Type coordinate = decoder.type();
    const Lookup lookup{static_cast<unsigned>(geometry % 3 + 1), geometry >= 3, coordinate != f32};

    const std::vector<Operand>& where = decoder.operand(1).parts;
    const size_t needed = lookup.dimensions + (lookup.is_layered ? 1 : 0);
    if (decoder.operand_count() != 2 || where.size() != 2 || where[1].parts.size() < needed ||
        decoder.elements(0).size() != channels)
        decoder.fail();

    std::vector<Slot> inputs{decoder.input(where[0], b64)};
    for (size_t i = 0; i < needed; ++i)
        inputs.push_back(decoder.input(where[1].parts[i], lookup.is_layered && i == 0 ? b32 : coordinate));
    std::vector<Slot> outputs;
    for (const Operand& each : decoder.elements(0)) outputs.push_back(decoder.output(each, b32));
    decoder.emit(run_closure, Family::memory, outputs, inputs, Use::demands).closure =
        [lookup](Warp& warp, const Instruction& instruction, Lanes lanes) { sample(warp, instruction, lanes, lookup); };
    return true;
}

}  // namespace warpwise::emulator::ptx
