#include <warpwise/gpu_speed.h>

#include "bfs_frontier.h"

using namespace warpwise;

namespace {

constexpr int block_size = 256;

constexpr int streets_across = 4096;
constexpr int stations_down = 4;
constexpr int branches = 3;

/// A grid of two-way streets, with a station in the middle of each square district. The railway is
/// a tree, so a town with smaller districts has fewer levels, but frontiers that are just as large.
struct Town {
    int district;

    int rows() const { return stations_down * district; }
    int crossings() const { return rows() * streets_across; }
    int stations() const { return crossings() / (district * district); }

    int crossing_of(int station) const {
        const int row = station % stations_down * district + district / 2;
        const int col = station / stations_down * district + district / 2;
        return row * streets_across + col;
    }

    void add_railway(int station, std::vector<int>& neighbours) const {
        if (station > 0) neighbours.push_back(crossing_of((station - 1) / branches));
        const int first = branches * station + 1;
        for (int next = first; next < first + branches && next < stations(); ++next) {
            neighbours.push_back(crossing_of(next));
        }
    }

    void add_neighbours(int v, std::vector<int>& neighbours) const {
        const int row = v / streets_across;
        const int col = v % streets_across;
        if (row > 0) neighbours.push_back(v - streets_across);
        if (col > 0) neighbours.push_back(v - 1);
        if (col + 1 < streets_across) neighbours.push_back(v + 1);
        if (row + 1 < rows()) neighbours.push_back(v + streets_across);
        if (row % district == district / 2 && col % district == district / 2)
            add_railway(col / district * stations_down + row / district, neighbours);
    }

    /// A crossing a few streets from the first station, so that the number of levels hardly varies.
    int random_source() const {
        const int reach = district / 512;
        return crossing_of(0) + random_int(-reach, reach) * streets_across +
               random_int(-reach, reach);
    }
};

/// The town's crossings come first, and any other vertices have no edges. It goes a piece at a
/// time, so that the host never holds it all.
Graph upload(Town town, const DeviceArray<int>& edge_starts, const DeviceArray<int>& neighbours) {
    constexpr int piece_size = 1 << 18;
    const int vertices = static_cast<int>(edge_starts.size()) - 1;
    int edges = 0;
    for (int first = 0; first <= vertices; first += piece_size) {
        std::vector<int> starts;
        std::vector<int> ends;
        for (int v = first; v < first + piece_size && v <= vertices; ++v) {
            starts.push_back(edges + static_cast<int>(ends.size()));
            if (v < town.crossings()) town.add_neighbours(v, ends);
        }
        cudaMemcpy(edge_starts.data() + first, starts.data(), starts.size() * sizeof(int),
                   cudaMemcpyHostToDevice);
        cudaMemcpy(neighbours.data() + edges, ends.data(), ends.size() * sizeof(int),
                   cudaMemcpyHostToDevice);
        edges += static_cast<int>(ends.size());
    }
    finish_gpu_work();
    return {vertices, edges, edge_starts.data(), neighbours.data()};
}

__global__ void level_kernel(Graph graph, int level, int* levels, int* found) {
    const int v = blockIdx.x * block_size + threadIdx.x;
    if (v >= graph.vertices || levels[v] != level) return;
    const int end = graph.edge_starts[v + 1];
    for (int edge = graph.edge_starts[v]; edge < end; ++edge) {
        if (atomicCAS(&levels[graph.neighbours[edge]], unreached, level + 1) == unreached)
            *found = 1;
    }
}

/// Returns the number of levels. Under an estimate these launches are too large to run, so nothing
/// is found, and it goes on for `estimated_levels`.
int search_by_levels(Graph graph, int source, int* levels, int* found, int estimated_levels) {
    cudaMemset(levels, 0xff, graph.vertices * sizeof(int));
    cudaMemset(levels + source, 0, sizeof(int));
    int level = 0;
    for (int is_found = 1; estimating() ? level < estimated_levels : is_found != 0; ++level) {
        cudaMemsetAsync(found, 0, sizeof(int));
        level_kernel<<<(graph.vertices - 1) / block_size + 1, block_size>>>(graph, level, levels,
                                                                            found);
        if (cudaMemcpy(&is_found, found, sizeof(int), cudaMemcpyDeviceToHost) != cudaSuccess) break;
    }
    return level;
}

__global__ void do_nothing() {}

/// Where every street is two-way and every crossing can be reached, the levels are right if each but
/// the source's is one more than the least of its neighbours'.
__global__ void find_wrong_level(Graph graph, int source, const int* levels, int* wrong) {
    const int v = blockIdx.x * block_size + threadIdx.x;
    if (v >= graph.vertices) return;
    int least = graph.vertices;
    for (int edge = graph.edge_starts[v]; edge < graph.edge_starts[v + 1]; ++edge) {
        least = min(least, levels[graph.neighbours[edge]]);
    }
    if (levels[v] != (v == source ? 0 : least + 1)) atomicMin(wrong, v);
}

void expect_right_levels(Graph graph, int source, const int* levels) {
    const DeviceArray<int> wrong("the first wrong vertex", std::vector<int>{graph.vertices});
    find_wrong_level<<<(graph.vertices - 1) / block_size + 1, block_size>>>(graph, source, levels,
                                                                            wrong.data());
    const int v = wrong.download()[0];
    expect(v == graph.vertices,
           text("With source = ", source, ", levels[", v, "] is not ",
                v == source ? "0." : "one more than the least of its neighbours'."));
}

}  // namespace

SPEED_CHECK("it is far faster than a thread for every vertex at every level", 2) {
    constexpr Town whole{.district = streets_across / stations_down};
    constexpr int depth = whole.district + 8;  // with the way to the last station
    const int vertices = whole.crossings();
    const DeviceArray<int> edge_starts("edge_starts", vertices + 1);
    const DeviceArray<int> neighbours("neighbours", 4 * vertices);
    Town town = whole;
    Graph graph = upload(town, edge_starts, neighbours);
    given(text("a town of ", graph.vertices, " vertices and ", graph.edges, " edges"));

    DeviceArray<int> levels("levels", vertices);
    const DeviceArray<int> scratch("scratch", scratch_size(graph));
    const DeviceArray<int> found("the baseline's flag", 1);
    int source = 0;
    const auto prepare = [&] {
        source = town.random_source();
        fill_random(levels, 1e6, 2e6);
    };
    const auto baseline = [&] {
        search_by_levels(graph, source, levels.data(), found.data(), depth);
    };
    const auto shrink = [&](int divisor) {
        if (town.district * divisor == whole.district) return;
        town.district = whole.district / divisor;
        graph = upload(town, edge_starts, neighbours);
    };
    const auto only_launches = [&] {
        for (int level = 0; level < depth; ++level) do_nothing<<<1, 1>>>();
    };

    run_race({
        .unit = "G edges/s",
        .work = static_cast<double>(graph.edges),
        .prepare = prepare,
        .answer = [&] { bfs_frontier(graph, source, levels.data(), scratch.data()); },
        .verify = [&] { expect_right_levels(graph, source, levels.data()); },
        .baseline = {"a thread for every vertex", baseline},
        .ceiling = {"an empty launch for each level", only_launches},
        .share = 0.15,
        .beyond_belief = 4,
        .shrink = shrink,
        .needs_every_launch = true,
    });
}
