#include "emulator/ptx/control_flow.h"

#include <algorithm>
#include <numeric>

namespace warpwise::emulator::ptx {
namespace {

using Blocks = std::vector<uint32_t>;

/// A weak topological order: the strongly connected components in order, and in each, its head and then the same again.
class Ranking {
public:
    explicit Ranking(Code& code) : code_(code), nodes_(code.blocks.size()) {
        Blocks all(code.blocks.size());
        std::iota(all.begin(), all.end(), 0);
        rank(all);
    }

    void fill_edges() {
        for (uint32_t from = 0; from < nodes_.size(); ++from) {
            const BasicBlock& block = code_.blocks[from];
            for (Edge& edge : edges_of(from)) {
                const Node& to = nodes_[edge.block];
                edge.to = &code_.instructions[code_.blocks[edge.block].first];
                edge.is_backward = to.rank <= nodes_[from].rank;
                edge.rank = edge.is_backward ? to.end_of_loop : to.rank;
                edge.is_endless = edge.block == from && block.end - block.first == 1;
            }
        }
    }

private:
    struct Node {
        uint32_t rank = 0;
        uint32_t end_of_loop = 0;
        bool is_unvisited = false;  ///< and among the blocks that are being ranked
        bool is_on_stack = false;
        size_t depth = 0;  ///< on that stack
    };

    std::vector<Edge>& edges_of(uint32_t block) { return code_.instructions[code_.blocks[block].end - 1].edges; }

    void rank(const Blocks& blocks) {
        std::vector<Blocks> components;
        for (const uint32_t block : blocks) nodes_[block].is_unvisited = true;
        for (const uint32_t block : blocks) {
            if (nodes_[block].is_unvisited) visit(block, components);
        }

        for (auto component = components.rbegin(); component != components.rend(); ++component) {
            Node& head = nodes_[component->front()];
            head.rank = next_rank_++;
            rank({component->begin() + 1, component->end()});
            head.end_of_loop = next_rank_++;
        }
    }

    /// Tarjan's search, which finds each component after those that it leads to. Returns the least depth that is reached.
    size_t visit(uint32_t block, std::vector<Blocks>& components) {
        Node& node = nodes_[block];
        node.is_unvisited = false;
        node.is_on_stack = true;
        size_t least = node.depth = stack_.size();
        stack_.push_back(block);

        for (const Edge& edge : edges_of(block)) {
            const Node& next = nodes_[edge.block];
            if (next.is_unvisited) {
                least = std::min(least, visit(edge.block, components));
            } else if (next.is_on_stack) {
                least = std::min(least, next.depth);
            }
        }
        if (least < node.depth) return least;

        components.emplace_back(stack_.begin() + static_cast<long>(node.depth), stack_.end());
        for (const uint32_t member : components.back()) nodes_[member].is_on_stack = false;
        stack_.resize(node.depth);
        return least;
    }

    Code& code_;
    std::vector<Node> nodes_;
    Blocks stack_;
    uint32_t next_rank_ = 0;
};

}  // namespace

void rank_edges(Code& code) { Ranking(code).fill_edges(); }

}  // namespace warpwise::emulator::ptx
