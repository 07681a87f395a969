// cuRAND's generators that the host drives. The numbers have the right distributions and repeat for a seed, but are not
// those that cuRAND would give.

#include <cmath>
#include <memory>
#include <random>
#include <set>

#include "emulator/api/runtime.h"
#include "emulator/diagnostics.h"
#include "emulator/libraries/library_call.h"

using namespace warpwise::emulator;

struct curandGenerator_st {
    std::mt19937_64 engine{0};  // NOLINT(cert-msc51-cpp): cuRAND's own default seed is 0
    cudaStream_t stream = nullptr;
    bool is_on_host = false;
};

namespace {

enum RandomStatus { random_success = 0, not_initialised = 101, length_not_even = 105, launch_failure = 201 };

constexpr int first_quasirandom_type = 200;

using Generator = curandGenerator_st*;

std::set<Generator>& generators = *new std::set<Generator>;

RandomStatus create_generator(Generator* generator, int type, bool is_on_host) {
    const std::lock_guard lock(runtime_mutex);
    if (type >= first_quasirandom_type) refuse("cuRAND's quasirandom generators on the host's side", sites.here());
    Generator made = *generators.insert(new curandGenerator_st{.is_on_host = is_on_host}).first;
    return set_result(generator, made) == cudaSuccess ? random_success : not_initialised;
}

RandomStatus with_generator(Generator generator, const std::function<void()>& action) {
    const std::lock_guard lock(runtime_mutex);
    if (!generators.contains(generator)) return not_initialised;
    action();
    return random_success;
}

template <class T, class Draw>
RandomStatus generate(const char* function, Generator generator, T* output, size_t count, const Draw& draw) {
    const std::lock_guard lock(runtime_mutex);
    if (!generators.contains(generator)) return not_initialised;

    const auto fill = [=] {
        Draw own = draw;
        for (size_t i = 0; i < count; ++i) output[i] = own(generator->engine);
    };
    if (generator->is_on_host) {
        check_result_pointer(output, count * sizeof(T));
        fill();
        return random_success;
    }
    const auto work = [=] {
        touch_argument("output", output, count * sizeof(T), Action::write);
        fill();
    };
    return run_library_call(function, generator->stream, work) ? random_success : launch_failure;
}

/// Above 0, and up to and including 1.
template <class T>
T uniform_draw(std::mt19937_64& engine) {
    constexpr int bits = std::numeric_limits<T>::digits;
    return std::ldexp(static_cast<T>((engine() >> (64 - bits)) + 1), -bits);
}

/// cuRAND makes these two at a time.
template <class T, class Distribution>
RandomStatus generate_pairs(const char* function, Generator generator, T* output, size_t count,
                            const Distribution& distribution) {
    return count % 2 != 0 ? length_not_even : generate(function, generator, output, count, distribution);
}

}  // namespace

extern "C" {

RandomStatus curandCreateGenerator(Generator* generator, int type) { return create_generator(generator, type, false); }
RandomStatus curandCreateGeneratorHost(Generator* generator, int type) {
    return create_generator(generator, type, true);
}

RandomStatus curandDestroyGenerator(Generator generator) {
    return with_generator(generator, [&] { generators.erase(generator); });
}
RandomStatus curandSetStream(Generator generator, cudaStream_t stream) {
    return with_generator(generator, [&] { generator->stream = stream; });
}
RandomStatus curandSetPseudoRandomGeneratorSeed(Generator generator, unsigned long long seed) {
    return with_generator(generator, [&] { generator->engine.seed(seed); });
}
RandomStatus curandSetGeneratorOffset(Generator generator, unsigned long long offset) {
    return with_generator(generator, [&] { generator->engine.discard(offset); });
}
RandomStatus curandSetGeneratorOrdering(Generator generator, int /*order*/) {
    return with_generator(generator, [] {});
}
RandomStatus curandGenerateSeeds(Generator generator) {
    return with_generator(generator, [] {});
}

RandomStatus curandGenerate(Generator generator, unsigned* output, size_t count) {
    return generate(__func__, generator, output, count, std::uniform_int_distribution<unsigned>());
}
RandomStatus curandGenerateUniform(Generator generator, float* output, size_t count) {
    return generate(__func__, generator, output, count, &uniform_draw<float>);
}
RandomStatus curandGenerateUniformDouble(Generator generator, double* output, size_t count) {
    return generate(__func__, generator, output, count, &uniform_draw<double>);
}
RandomStatus curandGenerateNormal(Generator generator, float* output, size_t count, float mean, float deviation) {
    return generate_pairs(__func__, generator, output, count, std::normal_distribution(mean, deviation));
}
RandomStatus curandGenerateNormalDouble(Generator generator, double* output, size_t count, double mean,
                                        double deviation) {
    return generate_pairs(__func__, generator, output, count, std::normal_distribution(mean, deviation));
}
RandomStatus curandGenerateLogNormal(Generator generator, float* output, size_t count, float mean, float deviation) {
    return generate_pairs(__func__, generator, output, count, std::lognormal_distribution(mean, deviation));
}
RandomStatus curandGenerateLogNormalDouble(Generator generator, double* output, size_t count, double mean,
                                           double deviation) {
    return generate_pairs(__func__, generator, output, count, std::lognormal_distribution(mean, deviation));
}
RandomStatus curandGeneratePoisson(Generator generator, unsigned* output, size_t count, double mean) {
    return generate(__func__, generator, output, count, std::poisson_distribution<unsigned>(mean));
}

}  // extern "C"
