#include "emulator/observer.h"

#include <cstdlib>

#include "emulator/checkers/checkers.h"
#include "emulator/quick_run.h"

namespace warpwise::emulator {

bool is_unchecked() {
    static const bool is_set = std::getenv("WARPWISE_UNCHECKED") != nullptr;
    return is_set || is_quick_run;
}

// A race explains an unset value, and so comes first.
std::vector<Observer*>& observers = *[] {
    if (is_unchecked()) return new std::vector<Observer*>;
    auto* all = new std::vector<Observer*>{make_race_checker(), make_unset_checker(),   make_leak_checker(),
                                           make_page_counter(), make_request_counter(), make_kernel_list(),
                                           make_tracer()};
    std::erase(*all, nullptr);
    return all;
}();

bool wants_store_done = false;

}  // namespace warpwise::emulator
