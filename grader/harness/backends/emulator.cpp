#include "harness/harness.h"
#include "warpwise/cuda.h"

namespace warpwise {

bool on_gpu() { return false; }

void harness::start_backend() { enter_check_mode(); }
bool harness::backend_is_usable() { return !mistake_reported(); }

}  // namespace warpwise
