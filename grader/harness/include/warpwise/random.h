#pragma once

#include <cstdint>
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

/// One of the choices.
template <class T>
T random_choice(const std::vector<T>& choices) {
    return choices[random_bits() % choices.size()];
}

}  // namespace warpwise
