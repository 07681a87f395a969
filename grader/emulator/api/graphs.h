#pragma once

#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "emulator/timeline.h"
#include "warpwise_cuda/graphs.h"

namespace warpwise::emulator {

class Kernel;
struct Configuration;

/// Makes a node's call again, in the given stream. Empty for a node that does nothing.
using Replay = std::function<cudaError_t(cudaStream_t)>;

/// Whether the graph that is being launched first frees what its last launch left allocated.
inline bool frees_on_launch = false;

Replay replay_of(const Kernel& kernel, const Configuration& configuration);

}  // namespace warpwise::emulator

struct CUgraphNode_st {
    cudaGraph_t graph;
    size_t index;  ///< in its graph
    cudaGraphNodeType type;
    warpwise::emulator::Replay replay;
    warpwise::emulator::SiteId site;
    std::vector<size_t> dependencies;
};

struct CUgraph_st {
    std::deque<CUgraphNode_st> nodes;
    warpwise::emulator::SiteId destroyed_at = 0;
};

namespace warpwise::emulator {

cudaGraph_t new_graph();

/// The whole of a call such as cudaGraphAddEmptyNode.
cudaError_t add_node(const char* function, cudaGraphNode_t* node, cudaGraph_t graph,
                     std::span<const cudaGraphNode_t> dependencies, cudaGraphNodeType type, Replay replay);

/// Changes what a node of this type does: in an executable graph, or if that is null, in the node's own.
cudaError_t change_node(const char* function, cudaGraphExec_t executable, cudaGraphNode_t node, cudaGraphNodeType type,
                        Replay replay);

}  // namespace warpwise::emulator
