#pragma once

#include "emulator/observer.h"

namespace warpwise::emulator {

Observer* make_race_checker();
Observer* make_unset_checker();
Observer* make_kernel_list();
Observer* make_leak_checker();
Observer* make_page_counter();
Observer* make_request_counter();
/// Null unless a trace was asked for. It reads what the request counter has counted.
Observer* make_tracer();

}  // namespace warpwise::emulator
