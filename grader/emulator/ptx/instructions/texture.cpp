// tex, on texture objects of one to three dimensions, on cubemaps, and on layers of them.

#include "emulator/ptx/instructions/reals.h"
#include "emulator/ptx/instructions/texels.h"

namespace warpwise::emulator::ptx {
namespace {

constexpr unsigned channels = 4;

/// A GPU interpolates with weights of eight bits.
constexpr double weight_steps = 256;

/// The channels of one element. A double holds any float or integer exactly.
using Texel = std::array<double, channels>;

using Point = std::array<double, 3>;

struct Lookup {
    unsigned dimensions;
    bool is_layered = false;
    bool is_cubemap = false;
    bool has_integer_coordinates = false;

    unsigned coordinates() const { return is_cubemap ? 3 : dimensions; }
};

/// Where a ray from the centre meets a cubemap: across and down a face, from 0 to 1, and the face's number.
Point on_cube(const Point& direction) {
    const auto [x, y, z] = direction;
    const auto on_face = [](double face, double major, double across, double down) {
        return Point{(across / major + 1) / 2, (down / major + 1) / 2, face};
    };
    if (std::abs(z) >= std::abs(x) && std::abs(z) >= std::abs(y))
        return z >= 0 ? on_face(4, z, x, -y) : on_face(5, -z, -x, -y);
    if (std::abs(y) >= std::abs(x)) return y >= 0 ? on_face(2, y, x, z) : on_face(3, -y, x, -z);
    return x >= 0 ? on_face(0, x, -z, -y) : on_face(1, -x, z, -y);
}

/// One lane's look at a texture.
class Sampler {
public:
    Sampler(Warp& warp, const Instruction& instruction, int lane)
        : warp_(warp),
          instruction_(instruction),
          lane_(lane),
          texels_(warp, instruction, lane, false),
          texture_(texels_.object()),
          sizes_{texture_.volume.xsize, texture_.volume.ysize, texture_.depth} {}

    /// The inputs are the texture, any layer, and the coordinates.
    Texel sample(const Lookup& lookup) {
        const bool interpolates =
            !lookup.has_integer_coordinates && texture_.sampling.filterMode == cudaFilterModeLinear;
        const Point point = point_of(lookup);
        TexelIndex corner{0, 0, lookup.dimensions < 3 ? static_cast<int64_t>(point[2]) : 0};
        Point weights{};
        for (unsigned axis = 0; axis < lookup.dimensions; ++axis) {
            double at = std::isnan(point[axis]) ? 0 : std::clamp(point[axis], -0x1p40, 0x1p40);
            if (interpolates) at = std::floor((at - 0.5) * weight_steps + 0.5) / weight_steps;
            corner[axis] = static_cast<int64_t>(std::floor(at));
            weights[axis] = interpolates ? at - std::floor(at) : 0;
        }
        if (!interpolates) return fetch(corner, lookup.dimensions);

        Texel sum{};
        for (unsigned neighbour = 0; neighbour < 1U << lookup.dimensions; ++neighbour) {
            TexelIndex place = corner;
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
    /// Where the lane looks, in elements, with any layer or face as the third.
    Point point_of(const Lookup& lookup) const {
        const size_t first = lookup.is_layered ? 2 : 1;
        Point point{};
        for (unsigned axis = 0; axis < lookup.coordinates(); ++axis) {
            const auto bits = static_cast<uint32_t>(warp_.value(instruction_.inputs[first + axis], lane_));
            point[axis] = lookup.has_integer_coordinates ? static_cast<double>(static_cast<int32_t>(bits))
                                                         : std::bit_cast<float>(bits);
        }
        if (lookup.is_cubemap) point = on_cube(point);

        if (texture_.sampling.normalizedCoords != 0 && !lookup.has_integer_coordinates) {
            for (unsigned axis = 0; axis < lookup.dimensions; ++axis) point[axis] *= static_cast<double>(sizes_[axis]);
        }
        if (lookup.is_layered) {
            const size_t step = lookup.is_cubemap ? cubemap_faces : 1;
            const uint64_t layer = std::min<uint64_t>(warp_.value(instruction_.inputs[1], lane_), sizes_[2] / step - 1);
            point[2] += static_cast<double>(layer * step);
        }
        return point;
    }

    /// Negative for the border. Only normalised coordinates can wrap or be mirrored.
    int64_t addressed(int64_t index, unsigned axis) const {
        const auto size = static_cast<int64_t>(sizes_[axis]);
        if (index >= 0 && index < size) return index;

        const cudaTextureAddressMode mode =
            texture_.is_linear ? cudaAddressModeBorder : texture_.sampling.addressMode[axis];
        if (mode == cudaAddressModeBorder) return -1;
        if (mode == cudaAddressModeClamp || texture_.sampling.normalizedCoords == 0)
            return std::clamp<int64_t>(index, 0, size - 1);

        const int64_t period = mode == cudaAddressModeWrap ? size : 2 * size;
        const int64_t within = (index % period + period) % period;
        return within < size ? within : period - 1 - within;
    }

    Texel fetch(TexelIndex place, unsigned dimensions) const {
        for (unsigned axis = 0; axis < dimensions; ++axis) {
            place[axis] = addressed(place[axis], axis);
            if (place[axis] < 0) return border();
        }

        const size_t bytes = texture_.format.bytes();
        place[0] *= static_cast<int64_t>(bytes);
        std::byte element[channels * sizeof(uint32_t)];
        texels_.load(texels_.address_of(place), element, bytes);

        Texel texel{};
        const size_t channel_bytes = texture_.format.x / 8;
        for (size_t i = 0; i * channel_bytes < bytes; ++i) {
            uint32_t bits = 0;
            std::memcpy(&bits, element + i * channel_bytes, channel_bytes);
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

    Warp& warp_;
    const Instruction& instruction_;
    int lane_;
    Texels texels_;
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

    constexpr Lookup by_geometry[] = {{1}, {2}, {3}, {1, true}, {2, true}, {2, false, true}, {2, true, true}};
    const int geometry = decoder.choose({"1d", "2d", "3d", "a1d", "a2d", "cube", "acube"});
    if (geometry < 0 || !decoder.has("v4") || decoder.type().bits != 32) decoder.fail();
    const Type coordinate = decoder.type();
    Lookup lookup = by_geometry[geometry];
    lookup.has_integer_coordinates = coordinate != f32;

    const std::vector<Operand>& where = decoder.operand(1).parts;
    const size_t needed = lookup.coordinates() + (lookup.is_layered ? 1 : 0);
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
