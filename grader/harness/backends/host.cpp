// C++ exercises: there is no device to wait for.

#include "harness/harness.h"

namespace warpwise::harness {

void start_backend() {}
bool backend_is_usable() { return true; }
void flush_cache_and_wait() {}
void wait_until_idle() {}

}  // namespace warpwise::harness
