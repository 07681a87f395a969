// The calls that nvcc's host code makes, to register its kernels and variables and to launch. The grader loads each
// file's PTX itself, so nvcc's own registration of the fat binary gets a null handle, and is ignored.

#include <utility>

#include "emulator/api/capture.h"
#include "emulator/api/device.h"
#include "emulator/api/runtime.h"
#include "emulator/diagnostics.h"
#include "emulator/ptx/kernel.h"

using namespace warpwise::emulator;

struct cudaKernelNodeParams {
    void* func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void** kernelParams;
    void** extra;
};

namespace {

thread_local std::vector<Configuration> pushed_configurations;

/// That of the <<<...>>> whose kernel is about to be launched.
thread_local SiteId site_of_chevrons = 0;

ptx::Module* module_of(void** handle) { return reinterpret_cast<ptx::Module*>(handle); }

cudaError_t launch_by_address(const void* function, void** arguments, const Configuration& configuration) {
    const std::lock_guard lock(runtime_mutex);
    const std::unique_ptr<Kernel> kernel = ptx::kernel_at(function, arguments);
    return kernel ? launch(*kernel, configuration) : leave_api(cudaErrorInvalidDeviceFunction);
}

/// Empty if it names no kernel.
Replay kernel_node(const cudaKernelNodeParams* node) {
    const std::lock_guard lock(runtime_mutex);
    const std::unique_ptr<Kernel> kernel = node != nullptr ? ptx::kernel_at(node->func, node->kernelParams) : nullptr;
    if (!kernel) return {};
    return replay_of(*kernel, {node->gridDim, node->blockDim, node->sharedMemBytes, nullptr, sites.here()});
}

cudaError_t change_kernel_node(const char* function, cudaGraphExec_t executable, cudaGraphNode_t node,
                               const cudaKernelNodeParams* launch) {
    const Replay replay = kernel_node(launch);
    return replay ? change_node(function, executable, node, cudaGraphNodeTypeKernel, replay)
                  : leave_api(cudaErrorInvalidValue);
}

}  // namespace

void** warpwise_cuda::load_ptx(const char* text, const PtxResources* resources, const PtxLine* lines) {
    allow_cooperative_launches();
    try {
        return reinterpret_cast<void**>(&ptx::load_module(text, resources, lines));
    } catch (const ptx::Unknown& unknown) {
        refuse(unknown.what(), 0);
    }
}

void warpwise_cuda::refuse_call(const char* what) { refuse(what, sites.here()); }

// NOLINTBEGIN(bugprone-reserved-identifier): these are nvcc's names
extern "C" {

void** __cudaRegisterFatBinary(void* /*binary*/) { return nullptr; }
void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}
void __cudaUnregisterFatBinary(void** /*handle*/) {}
char __cudaInitModule(void** /*handle*/) { return 1; }

void __cudaRegisterFunction(void** handle, const char* on_host, char* /*on_device*/, const char* name, ...) {
    ptx::Function* kernel = handle != nullptr ? module_of(handle)->function_named(name) : nullptr;
    if (kernel != nullptr) ptx::register_kernel(on_host, *kernel);
}

void __cudaRegisterVar(void** handle, char* on_host, char* /*on_device*/, const char* name, ...) {
    const ptx::Variable* variable = handle != nullptr ? module_of(handle)->variable_named(name) : nullptr;
    if (variable == nullptr || variable->storage == nullptr) return;

    // The host's variable of that name is only a stand-in. Those of small variables share a page.
    Allocation& storage = *variable->storage;
    const auto address = reinterpret_cast<uintptr_t>(on_host);
    if (const Allocation* known = memory.near(address); known != nullptr && known->base == address) return;
    Allocation& stand_in = memory.adopt_among_others(address, storage.bytes, storage.space);
    stand_in.name = storage.name;
    stand_in.storage = &storage;
}

void __cudaRegisterManagedVar(void** handle, void** on_host, char* /*on_device*/, const char* name, ...) {
    const ptx::Variable* variable = handle != nullptr ? module_of(handle)->variable_named(name) : nullptr;
    if (variable != nullptr) *on_host = variable->storage->data();
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
    const std::lock_guard lock(runtime_mutex);
    pushed_configurations.push_back({grid, block, shared_bytes, stream, sites.here()});
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, cudaStream_t* stream) {
    if (pushed_configurations.empty()) return leave_api(cudaErrorMissingConfiguration);
    const Configuration pushed = pushed_configurations.back();
    pushed_configurations.pop_back();

    site_of_chevrons = pushed.site;
    set_result(grid, pushed.grid);
    set_result(block, pushed.block);
    set_result(shared_bytes, pushed.shared_bytes);
    return set_result(stream, pushed.stream);
}

cudaError_t __cudaGetKernel(const void** kernel, const void* function) { return set_result(kernel, function); }

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
    const std::lock_guard lock(runtime_mutex);
    const SiteId site = site_of_chevrons != 0 ? std::exchange(site_of_chevrons, 0) : sites.here();
    return launch_by_address(function, arguments, {grid, block, shared_bytes, stream, site});
}

cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                               cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
    const std::lock_guard lock(runtime_mutex);
    return launch_by_address(function, arguments, {grid, block, shared_bytes, stream, sites.here(), true});
}

cudaError_t cudaGraphAddKernelNode(WARPWISE_NEW_NODE, const cudaKernelNodeParams* launch) {
    const Replay replay = kernel_node(launch);
    return replay ? add_node(__func__, node, graph, {dependencies, count}, cudaGraphNodeTypeKernel, replay)
                  : leave_api(cudaErrorInvalidValue);
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
    return change_kernel_node(__func__, nullptr, node, launch);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
    return change_kernel_node(__func__, executable, node, launch);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
