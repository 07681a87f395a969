#include "emulator/api/ignored_errors.h"

#include <cstring>
#include <utility>

#include "emulator/api/runtime.h"
#include "warpwise_cuda/api_templates.h"

namespace warpwise::emulator {
namespace {

thread_local const char* discarded_function = "";
thread_local cudaError_t last_status = cudaSuccess;
thread_local uint64_t reports_before = 0;

std::optional<Diagnostic>& first_ignored = *new std::optional<Diagnostic>;

std::string advice_for(const std::string& function) {
    const char* check = "Check the result of every CUDA call, as CUDA_CHECK does.";
    if (function != "cudaEventElapsedTime") return check;
    return std::string("Both events must have been recorded, and made without cudaEventDisableTiming. ") + check;
}

}  // namespace

void note_status(cudaError_t status) { last_status = status; }

bool is_discarded(const char* function) { return std::strcmp(function, discarded_function) == 0; }

void forget_ignored_error() {
    const std::lock_guard lock(runtime_mutex);
    first_ignored.reset();
}

const std::optional<Diagnostic>& ignored_error() { return first_ignored; }

}  // namespace warpwise::emulator

namespace warpwise_cuda {

using namespace warpwise::emulator;

void discarding(const char* function) {
    discarded_function = function;
    last_status = cudaSuccess;
    reports_before = reports_made;
}

void discarded() {
    const std::string function = std::exchange(discarded_function, "");
    if (last_status == cudaSuccess || last_status == cudaErrorNotReady) return;

    const std::lock_guard lock(runtime_mutex);
    const bool is_named_already = reports_made != reports_before || kernel_has_failed();
    if (is_named_already || first_ignored) return;

    first_ignored = {warpwise::Kind::invalid_call, sites.here(),
                     function + " fails here, with " + cudaGetErrorName(last_status) + " (" +
                         cudaGetErrorString(last_status) + "), and the program never looks at the error.",
                     advice_for(function)};
}

}  // namespace warpwise_cuda
