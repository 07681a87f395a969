#pragma once

#include <atomic>
#include <future>

#include "grading/grading.h"

/// The stages of a verdict. Each builds what it needs and adds to the Result, so each can be called without the others.
/// grade.cpp puts them in order.
namespace warpwise {

// stages_on_cpu.cpp

/// Runs a C++ answer's correctness checks under the sanitizers. True if they pass.
bool check_on_cpu(Grading& grading);

void time_on_cpu(Grading& grading);

/// Runs a CUDA answer's correctness and technique checks, as `built` for the emulator. True if the code is correct and
/// safe to put on a GPU, though its technique may be poor.
bool emulate(Grading& grading, const ExerciseBuild::Executables& built);

/// Runs one check again, for `--html`: the first that failed, or else the last that ran and has points.
void trace(Grading& grading);

// stages_on_gpu.cpp

/// Compiles the answer with nvcc: from now on a spare core, or else when it is asked for. It is cancelled if it is
/// destroyed first, as when the emulator finds a mistake.
class NvccCompilation {
public:
    explicit NvccCompilation(Grading& grading);
    ~NvccCompilation() { is_cancelled_ = true; }
    NvccCompilation(const NvccCompilation&) = delete;
    NvccCompilation& operator=(const NvccCompilation&) = delete;

    /// Records nvcc's word on an answer that the emulator has run. False too if there is no nvcc, which changes no status.
    bool accepts();

    /// The emulator's failed build, put right by nvcc's: valid CUDA is no mistake of the student's.
    Built corrected(Built emulated);

private:
    Grading& grading_;
    std::atomic<bool> is_cancelled_ = false;
    std::future<Built> built_;  ///< last, so that it is waited for before what it uses is destroyed
};

/// Runs the correctness checks on the GPU, first under each of these tools of compute-sanitizer's, and then times the
/// answer. False if the code had to be kept off the GPU.
bool grade_on_gpu(Grading& grading, const std::vector<std::string>& sanitizer_tools);

void time_on_gpu(Grading& grading);

// stage_of_estimates.cpp

/// Gives each speed check on the GPU an estimate, or a reason for having none, if the answer is correct. It changes no status.
void estimate_speed(Grading& grading, const CardFile& card);

}  // namespace warpwise
