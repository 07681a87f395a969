#pragma once

#include "course/figures.h"

namespace warpwise {

/// Bronze is the threshold. Silver is half, and gold nine tenths, of `reference`, and neither is below the threshold. With
/// a `reference` of 0 there is only bronze.
Standard standard_of(double rate, double threshold, double reference);

/// The share of the ceiling that the answer reached in a timed check; 0 if it has no timings.
double share_of_ceiling(const Check& check);

/// To the speed checks that were measured, and to those that were estimated.
void award_medals(Result& result, const ReferenceFigures& figures);

}  // namespace warpwise
