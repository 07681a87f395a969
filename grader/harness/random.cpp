#include "warpwise/random.h"

#include <random>
#include <utility>

#include "child/record.h"
#include "harness/harness.h"

namespace warpwise {
namespace {

// The engine's output is fixed by the standard; that of the distributions is not, so they are not used.
std::mt19937_64 engine;

}  // namespace

bool harness::has_drawn = false;
bool harness::is_in_dry_run = false;

void harness::seed_random(uint64_t seed, const std::string& check) {
    std::vector<uint32_t> words(check.begin(), check.end());
    words.push_back(static_cast<uint32_t>(seed));
    words.push_back(static_cast<uint32_t>(seed >> 32));

    std::seed_seq sequence(words.begin(), words.end());
    engine.seed(sequence);
    has_drawn = false;
}

void with_fixed_inputs(const std::function<void()>& call) {
    const std::mt19937_64 seeded = std::exchange(engine, {});
    const bool had_drawn = std::exchange(harness::has_drawn, true);
    call();
    engine = seeded;
    harness::has_drawn = had_drawn;
}

std::vector<float> thinned_out(std::vector<float> values, float scale) {
    for (float& value : values) value = random_bits() % 2 == 0 ? 0 : value * scale;
    return values;
}

void try_extreme_scales(const std::function<void(float first, float second)>& check) {
    constexpr float tiny = 0x1p-40f;
    constexpr float huge = 1 / tiny;
    check(tiny, huge);
    check(huge, tiny);
    check(tiny, tiny);
    check(huge, huge);
}

uint64_t random_bits() {
    if (!std::exchange(harness::has_drawn, true))
        child::Record(RecordType::seeded).add("in_dry_run", harness::is_in_dry_run).send();
    return engine();
}

int random_int(int low, int high) {
    return static_cast<int>(low + static_cast<int64_t>(random_bits() % static_cast<uint64_t>(int64_t{high} - low + 1)));
}

double random_real(double low, double high) {
    // A double holds 53 bits, so the top 53 make a fraction in [0, 1).
    constexpr int spare_bits = 64 - 53;
    constexpr double fraction_step = 0x1p-53;
    return low + (high - low) * static_cast<double>(random_bits() >> spare_bits) * fraction_step;
}

std::vector<int> random_ints(size_t count, int low, int high) {
    std::vector<int> values(count);
    for (int& value : values) value = random_int(low, high);
    return values;
}

std::vector<float> random_floats(size_t count, float low, float high) {
    std::vector<float> values(count);
    for (float& value : values) value = static_cast<float>(random_real(low, high));
    return values;
}

std::string random_text(size_t length, const std::string& alphabet) {
    std::string letters(length, ' ');
    for (char& letter : letters) letter = alphabet[random_bits() % alphabet.size()];
    return letters;
}

}  // namespace warpwise
