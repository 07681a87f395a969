// Runs each line of instructions.h on edge values and on random ones, and prints a digest of its results. Those of an
// approximate instruction are printed as they are. With a file's name, it writes every result there too.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

constexpr int edges = 48;
constexpr int cases = 4096;
constexpr int threads = 64;

struct Result {
    uint64_t wide;
    uint32_t first, second;
    uint16_t narrow, predicates;
};

#define OP(kind, text)                                                                                        \
    if (number++ == chosen)                                                                                   \
        asm volatile(                                                                                         \
            "{.reg .b64 A, B, C, D, G, S; .reg .b32 a, b, c, d, e; .reg .b16 x, y, z, w; .reg .pred p, q, r;" \
            "mov.b64 A, %5; mov.b64 B, %6; mov.b64 C, %7; mov.b64 G, %8; mov.b64 S, %9;"                      \
            "cvt.u32.u64 a, A; cvt.u32.u64 b, B; cvt.u32.u64 c, C; cvt.u16.u64 x, A; cvt.u16.u64 y, B;"       \
            "cvt.u16.u64 z, C; setp.lt.s32 r, c, 5; setp.ne.b32 p, c, c; mov.pred q, p;"                      \
            "mov.b64 D, 0; mov.b32 d, 0; mov.b32 e, 0; mov.b16 w, 0;" text                                    \
            "mov.b64 %0, D; mov.b32 %1, d; mov.b32 %2, e; mov.b16 %3, w; selp.b16 x, 1, 0, p;"                \
            "selp.b16 y, 2, 0, q; or.b16 %4, x, y;}"                                                          \
            : "=l"(r.wide), "=r"(r.first), "=r"(r.second), "=h"(r.narrow), "=h"(r.predicates)                 \
            : "l"(in[i]), "l"(in[cases + i]), "l"(in[2 * cases + i]), "l"(scratch + i), "l"(own_shared)       \
            : "memory");

__global__ void run(int chosen, const uint64_t* in, uint64_t* scratch, Result* results) {
    __shared__ uint64_t shared[threads];
    const size_t own_shared = __cvta_generic_to_shared(shared + threadIdx.x);
    const int i = blockIdx.x * threads + threadIdx.x;
    Result r{};
    int number = 0;
#include "instructions.h"
    results[i] = r;
}
#undef OP

struct Line {
    char kind;
    const char* text;
};

#define OP(kind, text) {kind, text},
const Line lines[] = {
#include "instructions.h"
};

uint64_t mixed(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

uint64_t integer_edge(int index) {
    const int powers[] = {0, 1, 3, 4, 5, 6, 7, 8, 15, 16, 23, 24, 31, 32, 53, 63};
    const uint64_t power = uint64_t{1} << powers[index / 3];
    return index % 3 == 0 ? power : index % 3 == 1 ? power - 1 : -power;
}

/// Zeros, subnormals, ties, the limits of the integers and of narrower formats, infinities and NaNs, with each sign.
uint64_t real_edge(int index, int exponent_bits, int fraction_bits) {
    const int64_t bias = (1 << (exponent_bits - 1)) - 1;
    const int64_t top = 2 * bias + 1;
    const int64_t one = int64_t{1} << fraction_bits;
    const int64_t parts[edges / 2][2] = {{0, 0},
                                         {0, 1},
                                         {0, one - 1},
                                         {1, 0},
                                         {bias - 25, 0},
                                         {bias - 14, 1},
                                         {bias - 1, 0},
                                         {bias - 1, one - 1},
                                         {bias, 0},
                                         {bias, 1},
                                         {bias, one / 2},
                                         {bias + 1, one / 4},
                                         {bias + 1, one / 2},
                                         {bias + 7, one - 1},
                                         {bias + 15, one - one / 2048},
                                         {bias + 24, 1},
                                         {bias + 31, 0},
                                         {bias + 32, 0},
                                         {bias + 63, 0},
                                         {bias + 64, 0},
                                         {top - 1, one - 1},
                                         {top, 0},
                                         {top, one / 2},
                                         {top, 1}};
    const int64_t exponent = std::min(std::max<int64_t>(parts[index / 2][0], 0), index / 2 > 20 ? top : top - 1);
    return (uint64_t(index % 2) << exponent_bits | exponent) << fraction_bits | parts[index / 2][1] % one;
}

/// Most lie near 1, so that sums cancel and conversions have something to round.
uint64_t random_real(uint64_t bits, int exponent_bits, int fraction_bits) {
    const uint64_t bias = (1 << (exponent_bits - 1)) - 1;
    const uint64_t exponent = bits >> 60 == 0 ? mixed(bits) % (2 * bias + 1) : bias - 6 + mixed(bits) % 16;
    return ((bits >> 59 & 1) << exponent_bits | exponent) << fraction_bits | bits % (uint64_t{1} << fraction_bits);
}

uint64_t input(char kind, int operand, int index) {
    const uint64_t random = mixed(index * 3 + operand + 1);
    const int edge = operand == 0 ? index % edges : operand == 1 ? index / edges : random % edges;
    const auto real = [&](int exponent_bits, int fraction_bits, int shift = 0) {
        if (index >= edges * edges) return random_real(mixed(random + shift), exponent_bits, fraction_bits);
        return real_edge((edge + shift * (operand + 1)) % edges, exponent_bits, fraction_bits);
    };

    if (kind == 'i') return index < edges * edges ? integer_edge(edge) : random >> (operand > 0 ? random % 2 * 58 : 0);
    if (kind == 'h') return real(5, 10) | real(5, 10, 7) << 16;
    if (kind == 'b') return real(8, 7) | real(8, 7, 7) << 16;
    if (std::strchr("fET", kind) != nullptr) return real(8, 23);
    if (kind != 'm') return real(11, 52);

    const float moderate[] = {0.0F, -0.0F, INFINITY, -INFINITY, NAN, 1.0F, -1.0F, 0.001F, 0.3F, -0.7F, 2.5F, 3.1F};
    uint32_t bits = 0;
    std::memcpy(&bits, &moderate[index % 12], sizeof bits);
    return bits;
}

/// IEEE 754 does not say which NaN a result is, and the capitals mark those that carry an input's along.
void forget_which_nan(char kind, Result& result) {
    if ((kind == 'D' || kind == 'E') && result.wide << 1 > uint64_t{0x7FF} << 53) result.wide = ~uint64_t{0};
    if ((kind == 'F' || kind == 'T') && result.first << 1 > 0xFFU << 24) result.first = ~0U;
    if (kind == 'H' && (result.narrow & 0x7FFF) > 0x7C00) result.narrow = 0xFFFF;
}

int main(int argc, char** argv) {
    std::vector<uint64_t> inputs(3 * cases);
    std::vector<Result> results(cases);
    uint64_t* on_device = nullptr;
    Result* results_on_device = nullptr;
    cudaMalloc(&on_device, 4 * cases * sizeof(uint64_t));
    cudaMalloc(&results_on_device, cases * sizeof(Result));
    std::FILE* all = argc > 1 ? std::fopen(argv[1], "wb") : nullptr;

    for (const Line& line : lines) {
        for (int i = 0; i < 3 * cases; ++i) inputs[i] = input(line.kind, i / cases, i % cases);
        cudaMemcpy(on_device, inputs.data(), 3 * cases * sizeof(uint64_t), cudaMemcpyHostToDevice);
        run<<<cases / threads, threads>>>(&line - lines, on_device, on_device + 3 * cases, results_on_device);
        if (cudaMemcpy(results.data(), results_on_device, cases * sizeof(Result), cudaMemcpyDeviceToHost) !=
            cudaSuccess)
            return 1;

        uint64_t digest = 0;
        for (Result& result : results) {
            forget_which_nan(line.kind, result);
            const uint64_t parts[] = {result.wide, uint64_t{result.second} << 32 | result.first,
                                      uint64_t{result.predicates} << 16 | result.narrow};
            for (const uint64_t part : parts) digest = mixed(digest + part + 1);
            if (all != nullptr) std::fwrite(parts, sizeof parts, 1, all);
        }

        std::printf("%s ", line.text);
        if (line.kind != 'm') std::printf("= %016llx", static_cast<unsigned long long>(digest));
        for (int i = 0; line.kind == 'm' && i < 12; ++i) {
            float value = 0;
            std::memcpy(&value, &results[i].first, sizeof value);
            std::printf("~ %.7g ", std::isnan(value) ? NAN : value);
        }
        std::printf("\n");
    }

    cudaFree(on_device);
    cudaFree(results_on_device);
    return all != nullptr ? std::fclose(all) : 0;
}
