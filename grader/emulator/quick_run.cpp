#include "emulator/quick_run.h"

#include "child/unset/marks.h"
#include "emulator/dry_run.h"
#include "emulator/observer.h"

namespace warpwise::emulator {
namespace {

uint64_t* budget = nullptr;

}  // namespace

bool is_quick_run = false;

void begin_quick_run(uint64_t& steps_left) {
    is_quick_run = true;
    budget = &steps_left;
    observers.clear();
    unset::regions = nullptr;
}

uint64_t quick_steps_left() { return *budget; }

void spend_quick_steps(uint64_t steps) {
    if (steps > *budget) pass_dry_run();
    *budget -= steps;
}

}  // namespace warpwise::emulator
