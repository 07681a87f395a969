// From <<<...>>> to blocks: checks the configuration, then runs the grid.

#include <unwind.h>

#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "emulator/api/runtime.h"
#include "emulator/checkers/host_addresses.h"
#include "emulator/diagnostics.h"
#include "emulator/dry_run.h"
#include "emulator/execution/block.h"
#include "emulator/execution/kernels.h"
#include "emulator/execution/variables.h"
#include "emulator/words.h"

uint3 warpwise_block_index;
uint3 warpwise_block_size;
uint3 warpwise_grid_size;

namespace warpwise::emulator {
namespace {

struct Configuration {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    SiteId site;
};

/// A stack, because working out a kernel's arguments may launch another kernel.
thread_local std::vector<Configuration> configurations;

thread_local bool just_launched = false;

KernelFacts* running_kernel = nullptr;
size_t dynamic_bytes = 0;
size_t static_bytes = 0;

constexpr const char* shared_advice =
    "A block gets 48 KiB of shared memory. Use smaller tiles, or ask for more dynamic shared memory with "
    "cudaFuncSetAttribute.";

/// "add" from "void add(float*, int)".
std::string plain_name(const std::string& signature) {
    std::string name = signature.substr(0, signature.find('('));
    name.erase(0, name.rfind(' ') + 1);

    constexpr std::string_view anonymous = "{anonymous}::";
    for (size_t at = 0; (at = name.find(anonymous)) != std::string::npos;) name.erase(at, anonymous.size());
    return name;
}

std::string extent_text(dim3 size) {
    std::string text = std::to_string(size.x);
    if (size.y != 1 || size.z != 1) text += " x " + std::to_string(size.y);
    return size.z != 1 ? text + " x " + std::to_string(size.z) : text;
}

struct ConfigurationError {
    std::string cause, advice;
};

std::optional<ConfigurationError> find_configuration_error(const Configuration& c, const KernelFacts& facts) {
    const __uint128_t threads = __uint128_t{c.block.x} * c.block.y * c.block.z;
    const char* more_blocks = "Use smaller blocks and more of them: 256 threads, or 16 x 16, is a good start.";

    if (c.grid.x == 0 || c.grid.y == 0 || c.grid.z == 0) {
        return ConfigurationError{
            "its grid has " + extent_text(c.grid) + " blocks",
            "Whole-number division rounds down. Round up instead: (n + threads - 1) / threads. A "
            "dimension that you do not use is 1, not 0. If there is nothing to do, skip the launch."};
    }
    if (threads == 0) {
        return ConfigurationError{"its blocks have " + extent_text(c.block) + " threads",
                                  "A block needs at least one thread. A dimension that you do not use is 1, not 0."};
    }

    if (threads > most_block_threads) {
        return ConfigurationError{
            "it asks for " + extent_text(c.block) + " threads in a block, and the limit is 1024 in all",
            std::string(more_blocks) + " The order is <<<blocks, threads>>>."};
    }
    if (c.block.z > most_block_z) return ConfigurationError{"a block may be at most 64 threads deep in z", more_blocks};
    if (facts.most_threads != 0 && threads > facts.most_threads) {
        return ConfigurationError{"it asks for " + extent_text(c.block) +
                                      " threads in a block, and its __launch_bounds__ allow " +
                                      std::to_string(facts.most_threads),
                                  "Launch smaller blocks, or raise the bound."};
    }

    if (c.grid.x > most_grid_x || c.grid.y > most_grid_yz || c.grid.z > most_grid_yz) {
        return ConfigurationError{
            "its grid has " + extent_text(c.grid) + " blocks, and the limits are 2147483647 x 65535 x 65535",
            "Put the long dimension in x, or let each block loop over several tiles."};
    }

    if (c.shared_bytes > std::max(default_shared_bytes, facts.dynamic_shared_limit)) {
        return ConfigurationError{"it asks for " + std::to_string(c.shared_bytes) + " bytes of shared memory a block",
                                  shared_advice};
    }
    return std::nullopt;
}

void check_arguments(const warpwise_cuda::KernelBody& body, SiteId site) {
    const auto* words = static_cast<const uintptr_t*>(body.closure);
    for (size_t i = 0; i < body.closure_bytes / sizeof *words; ++i) {
        const Allocation* variable = memory.near(words[i]);
        if (variable == nullptr || !variable->is_stand_in() || variable->base != words[i]) continue;

        report({Kind::device_access_to_host_memory,
                site,
                "The host passes the device variable `" + variable->name +
                    "` to a kernel. In host code that name stands for an address in the host's memory.",
                "Use the variable by its name inside the kernel, or get its address with cudaGetSymbolAddress.",
                {}});
    }
}

BlockRun run_block_at(const warpwise_cuda::KernelBody& body, Operation& launch, uint64_t index, uint64_t most_steps,
                      std::optional<unsigned> lone_thread = {}) {
    warpwise_block_index = unflatten(index, launch.grid);
    launch.running_block = index;
    launch.block_ticks.push_back(timeline.advance());
    clear_shared_memory();

    notify(&Observer::block_begins);
    const BlockRun run = lone_thread ? run_alone(body, *lone_thread, most_steps) : run_block(body, most_steps);
    notify(&Observer::block_ends);

    if (run.error != cudaSuccess) fail_later(run.error);
    return run;
}

void run_sample(const warpwise_cuda::KernelBody& body, Operation& launch) {
    const BlockSample sample = sample_blocks(launch.grid);
    launch.is_cut_short = !sample.is_representative;

    bool has_finished_long_block = false;
    for (const uint64_t index : sample.blocks) {
        const BlockRun run =
            run_block_at(body, launch, index, index == 0 ? sample.most_first_steps : sample.most_steps);
        spend_kernel_steps(std::min(run.steps, 2 * sample.most_steps));
        if (run.error != cudaSuccess) return;

        // A long block that was finished stands for those that are not.
        has_finished_long_block |= !run.is_cut_short && run.steps > sample.most_steps;
        launch.is_cut_short |= run.is_cut_short && !has_finished_long_block;
    }
}

/// However a launch shares out its work, none of its threads gets more than both its first and its last.
void run_lone_threads(const warpwise_cuda::KernelBody& body, Operation& launch) {
    const uint64_t last_block = uint64_t{launch.grid.x} * launch.grid.y * launch.grid.z - 1;
    const unsigned last_thread = launch.block.x * launch.block.y * launch.block.z - 1;
    if (run_block_at(body, launch, 0, lone_thread_steps, 0).is_cut_short ||
        run_block_at(body, launch, last_block, lone_thread_steps, last_thread).is_cut_short)
        pass_dry_run();
}

void run_grid(const warpwise_cuda::KernelBody& body, Operation& launch) {
    warpwise_block_size = launch.block;
    warpwise_grid_size = launch.grid;
    if (lone_thread_steps != 0) return run_lone_threads(body, launch);
    if (is_dry_run) return run_sample(body, launch);

    const uint64_t blocks = uint64_t{launch.grid.x} * launch.grid.y * launch.grid.z;
    for (uint64_t index = 0; index < blocks; ++index) {
        if (run_block_at(body, launch, index, UINT64_MAX).error != cudaSuccess) return;
    }
}

}  // namespace

KernelFacts& facts_of(const void* kernel) {
    static auto& known = *new std::map<const void*, KernelFacts>;
    return known[kernel];
}

size_t shared_bytes_in_use() { return static_bytes + dynamic_bytes; }

void claim_shared_memory(size_t bytes) {
    static_bytes += bytes;
    running_kernel->static_shared_bytes = std::max(running_kernel->static_shared_bytes, static_bytes);

    const bool is_limit_raised = running_kernel->dynamic_shared_limit >= dynamic_bytes && dynamic_bytes > 0;
    const size_t limit = is_limit_raised ? warpwise_cuda::most_dynamic_shared_bytes : default_shared_bytes;
    if (static_bytes <= default_shared_bytes && shared_bytes_in_use() <= limit) return;

    const Operation& launch = *timeline.running();
    report({Kind::invalid_launch,
            launch.site,
            capitalised(operation_name(launch)) + " cannot start: it needs " + std::to_string(shared_bytes_in_use()) +
                " bytes of shared memory a block.",
            shared_advice,
            {}});
    abort_kernel(cudaErrorInvalidValue);
}

}  // namespace warpwise::emulator

namespace warpwise_cuda {

using namespace warpwise::emulator;
using warpwise::Kind;

void configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
    if (current != nullptr) refuse("a launch from device code", current->site(__builtin_return_address(0)));
    const std::lock_guard lock(runtime_mutex);
    just_launched = false;
    configurations.push_back({grid, block, shared_bytes, stream, sites.here()});
}

void launched() {
    if (std::exchange(just_launched, false)) return;
    report({Kind::wrong_execution_space,
            sites.here(),
            "What is launched here is an ordinary function, not a kernel.",
            "Mark it __global__.",
            {}});
    end_program();
}

void launch(const KernelBody& body) {
    const std::lock_guard lock(runtime_mutex);
    const std::string name = plain_name(body.signature);

    if (current != nullptr || configurations.empty()) {
        // Skip the emulator's frame and the kernel's own, so that the report points at the call.
        SiteId call = current != nullptr ? sites[current->call].caller : sites.here();
        while (current == nullptr && call != 0 &&
               sites[call].address != reinterpret_cast<uintptr_t>(body.inside_kernel)) {
            call = sites[call].caller;
        }
        report({Kind::wrong_execution_space,
                current != nullptr ? call : sites[call].caller,
                "`" + name + "` is a kernel, but is called here like an ordinary function.",
                "Launch it from the host, as " + name +
                    "<<<blocks, threads>>>(...). A helper for kernels to call is marked __device__.",
                {}});
        end_program();
    }

    const Configuration configuration = configurations.back();
    configurations.pop_back();
    api("a kernel launch", [&] {
        KernelFacts& facts = facts_of(_Unwind_FindEnclosingFunction(const_cast<void*>(body.inside_kernel)));
        facts.most_threads = body.most_threads;
        if (const std::optional<ConfigurationError> error = find_configuration_error(configuration, facts)) {
            report({Kind::invalid_launch,
                    configuration.site,
                    "Kernel `" + name + "` never runs, because " + error->cause + ".",
                    error->advice,
                    {}});
            return cudaErrorInvalidValue;
        }

        const int stream = find_stream(configuration.stream, configuration.site);
        if (stream < 0) return cudaErrorInvalidResourceHandle;
        if (kernel_has_failed()) return cudaSuccess;

        check_arguments(body, configuration.site);
        note_addresses_from_host(body.closure, body.closure_bytes, configuration.site);

        running_kernel = &facts;
        static_bytes = 0;
        dynamic_bytes = configuration.shared_bytes;
        Operation& operation = timeline.begin({.name = name,
                                               .site = configuration.site,
                                               .stream = stream,
                                               .grid = configuration.grid,
                                               .block = configuration.block});
        operation.arguments = {static_cast<const unsigned char*>(body.closure), body.closure_bytes};
        prepare_shared_memory(dynamic_bytes);
        run_grid(body, operation);
        timeline.end();
        return cudaSuccess;
    });
    just_launched = true;
}

void reached_end() { current->passed_closing_brace = true; }

}  // namespace warpwise_cuda
