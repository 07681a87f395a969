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

/// For the list of kernels: the author has defined this one.
void note_defined_kernel(const std::string& name, SiteId site);

/// A kernel of Thrust's or CUB's, or a function of cuBLAS's, does some of the work. A check that judges technique ends there.
void note_library_work(const std::string& name, SiteId site);

}  // namespace warpwise::emulator
