// C++ exercises: there is no device to wait for.

#include "harness/harness.h"

namespace warpwise::harness {

void start_backend() {}
bool backend_is_usable() { return true; }
void settle() {}
void wait_until_idle() {}

}  // namespace warpwise::harness
