#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

/// @file
/// Random inputs. They depend on the run's seed and the check's name alone, and are the same on every machine.

namespace warpwise {

/// 64 random bits.
uint64_t random_bits();

/// A whole number from `low` to `high`, both included.
int random_int(int low, int high);

/// A number from `low` up to `high`.
double random_real(double low, double high);

/// `count` whole numbers from `low` to `high`, both included.
std::vector<int> random_ints(size_t count, int low, int high);

/// `count` numbers from `low` up to `high`.
std::vector<float> random_floats(size_t count, float low, float high);

/// `length` characters drawn from `alphabet`.
std::string random_text(size_t length, const std::string& alphabet = "abcdefghijklmnopqrstuvwxyz");

/// Within `call`, the numbers are the same on every seed. It suits a costly run whose point is its size or shape.
void with_fixed_inputs(const std::function<void()>& call);

/// One of the choices.
template <class T>
T random_choice(const std::vector<T>& choices) {
    return choices[random_bits() % choices.size()];
}

}  // namespace warpwise
