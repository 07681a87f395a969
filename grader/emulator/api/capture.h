#pragma once

#include <memory>

#include "emulator/api/graphs.h"

/// While a stream is captured, the work that it is given becomes the nodes of a graph, and does not run.
namespace warpwise::emulator {

struct Capture;

/// How far a captured stream has come: the nodes that its next one will depend on.
struct CapturePoint {
    std::shared_ptr<Capture> capture;  ///< null outside a capture
    std::vector<size_t> nodes;
};

bool is_captured(cudaStream_t handle);

/// Adds a node for a stream that is captured.
cudaError_t capture(cudaStream_t handle, cudaGraphNodeType type, Replay replay);

/// For an event that is recorded in the stream.
CapturePoint capture_point(int stream);

/// The stream waits for such an event, and so becomes part of its capture.
cudaError_t join_capture(int stream, const CapturePoint& point);

/// For work or a wait that no graph can hold. It fails, and spoils the capture, if the stream is captured or is the
/// default stream and would wait for one that is.
cudaError_t check_uncaptured(int stream);

/// The same for a call such as cudaMalloc, which a thread may not make while it captures.
cudaError_t check_not_capturing();

}  // namespace warpwise::emulator
