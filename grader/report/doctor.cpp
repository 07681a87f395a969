#include "report/doctor.h"

#include <fmt/core.h>

#include "support/text.h"

namespace warpwise {
namespace {

using State = Finding::State;

constexpr const char* getting_nvcc =
    "nvcc needs no GPU, and no root. With it, answers are also held to CUDA's own rules:\n"
    "  warpwise toolkit install\n"
    "NVIDIA's CUDA Toolkit, 12 or 13, does as well.";

constexpr int oldest_cuda_major = 12;

std::string mark_for(State state, const Style& style) {
    if (state == State::works) return style.good("✓");
    return state == State::broken ? style.bad("✗") : style.dim("-");
}

const char* state_name(State state) {
    if (state == State::works) return "works";
    return state == State::broken ? "broken" : "absent";
}

std::pair<int, int> version_of(const std::string& text) {
    return {to_int(text.substr(0, text.find('.'))).value_or(0), to_int(between(text, ".", ".")).value_or(0)};
}

Finding toolkit(const Survey& survey) {
    if (survey.toolkit.empty()) return {"toolkit", State::absent, "nvcc is not installed", getting_nvcc};
    if (const int major = version_of(survey.toolkit).first; major > 0 && major < oldest_cuda_major)
        return {"toolkit", State::broken, "CUDA " + survey.toolkit + " is too old for C++20", getting_nvcc};
    if (survey.toolkit_fault.empty()) return {"toolkit", State::works, "CUDA " + survey.toolkit + " compiles a kernel"};
    return {"toolkit", State::broken, "CUDA " + survey.toolkit + " cannot compile a kernel: " + survey.toolkit_fault,
            "Answers are graded without it meanwhile. It is probably too old for your g++ or C library. This installs "
            "one that suits them:\n  warpwise toolkit install"};
}

Finding driver(const Survey& survey) {
    if (survey.driver.empty() && !survey.has_card) {
        return {"driver", State::absent, "there is no NVIDIA GPU here",
                "Every exercise can be passed without one. To have your speed measured, use the Colab notebook or a "
                "cluster; the set-up appendix has both."};
    }
    if (survey.driver.empty()) {
        return {"driver", State::broken, "there is an NVIDIA GPU, but no driver answers for it",
                survey.is_wsl ? "Install NVIDIA's driver in Windows, and none inside WSL2."
                              : "Install NVIDIA's driver and restart, until nvidia-smi works. A container needs "
                                "--gpus all, and a Slurm job --gres=gpu:1."};
    }

    const std::string supports = "it supports CUDA up to " + survey.driver;
    if (survey.toolkit.empty() || version_of(survey.driver) >= version_of(survey.toolkit))
        return {"driver", State::works, supports};
    if (version_of(survey.driver).first == version_of(survey.toolkit).first) {
        return {"driver", State::works, supports + ", a little older than the toolkit",
                "The grader copes. When you call nvcc yourself, add -arch=native."};
    }
    return {"driver", State::broken, supports + ", and the toolkit is " + survey.toolkit,
            fmt::format("Update the driver, or install a toolkit of CUDA {}.", version_of(survey.driver).first)};
}

Finding launch(const Survey& survey) {
    if (!survey.gpu.empty()) return {"gpu", State::works, "a test kernel ran on the " + survey.gpu};
    if (!survey.has_card && survey.driver.empty()) return {"gpu", State::absent, "no test kernel was launched"};
    return {
        "gpu", State::broken, survey.gpu_fault,
        "Mend what is marked above. If nothing is, look at CUDA_VISIBLE_DEVICES, and in nvidia-smi for a full card. "
        "CUDA 13 has dropped cards older than the T4 and RTX 20."};
}

Finding sandbox(const Survey& survey) {
    if (survey.bubblewrap_fault.empty()) return {"sandbox", State::works, "bubblewrap can confine a program here"};
    if (survey.landlock > 0)
        return {"sandbox", State::works,
                fmt::format("Landlock {} is here; bubblewrap {}", survey.landlock, survey.bubblewrap_fault)};
    return {"sandbox", State::absent, "bubblewrap " + survey.bubblewrap_fault + ", and there is no Landlock",
            "Checking your own work needs neither. To grade a class, install bubblewrap; on Ubuntu 24.04, root must "
            "also allow it user namespaces."};
}

Finding optional_tool(const std::string& name, bool is_there, const std::string& use, const std::string& advice) {
    return is_there ? Finding{name, State::works, use}
                    : Finding{name, State::absent, "not installed; it " + use, advice};
}

std::vector<std::pair<std::string, bool>> abilities(const Survey& survey) {
    const bool cuda = survey.emulator_fault.empty();
    return {{"cpp", survey.sanitizer_fault.empty()},
            {"cuda", cuda},
            {"nvcc", toolkit(survey).state == State::works},
            {"speed", cuda && !survey.gpu.empty()}};
}

}  // namespace

std::vector<Finding> findings_of(const Survey& survey) {
    const auto tried = [](const char* name, const std::string& fault, const char* success, const char* advice) {
        return fault.empty() ? Finding{name, State::works, success} : Finding{name, State::broken, fault, advice};
    };
    return {survey.compiler.empty() ? Finding{"compiler", State::broken, "the g++ that built Warpwise does not run",
                                              "Install the package g++."}
                                    : Finding{"compiler", State::works, "g++ " + survey.compiler},
            tried("sanitizers", survey.sanitizer_fault, "a planted overrun in C++ was named",
                  "g++ needs its libasan and libubsan packages, and they fail under `ulimit -v`."),
            tried("emulator", survey.emulator_fault, "a planted overrun in a kernel was named",
                  "It needs the package binutils, and fails under `ulimit -v`."),
            toolkit(survey),
            driver(survey),
            launch(survey),
            optional_tool("compute-sanitizer", survey.has_compute_sanitizer, "finds mistakes on a real GPU",
                          "It comes with the full CUDA Toolkit."),
            optional_tool("gdb", survey.has_gdb, "serves `warpwise run --debug`", "Install the package gdb."),
            optional_tool("clangd", survey.has_clangd, "marks errors in your editor", "Install the package clangd."),
            sandbox(survey)};
}

std::string render_survey(const Survey& survey, const Style& style) {
    std::string out;
    for (const Finding& finding : findings_of(survey)) {
        out += mark_for(finding.state, style) + style.paragraph(finding.name + ": " + finding.detail, 2).substr(1) +
               style.paragraph(finding.advice, 6);
    }

    const std::map<std::string, std::string> words{{"cpp", "the C++ exercises"},
                                                   {"cuda", "CUDA's correctness and technique, on the emulator"},
                                                   {"nvcc", "CUDA's own rules, by nvcc"},
                                                   {"speed", "speed, on a GPU"}};
    out += "\n" + style.bold("This machine can grade") + "\n";
    for (const auto& [name, can] : abilities(survey))
        out += (can ? "  " + style.good("yes") : "  " + style.caution("no ")) + "  " + words.at(name) + "\n";
    return out;
}

Json survey_json(const Survey& survey) {
    Json document;
    for (const auto& [name, can] : abilities(survey)) document["can_grade"][name] = can;
    for (const Finding& finding : findings_of(survey)) {
        document["findings"].push_back({{"name", finding.name},
                                        {"state", state_name(finding.state)},
                                        {"detail", finding.detail},
                                        {"advice", finding.advice}});
    }
    return document;
}

}  // namespace warpwise
