#include "grading/run_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "child/card.h"
#include "child/record.h"
#include "grading/estimate_records.h"
#include "grading/findings.h"
#include "grading/profile_records.h"
#include "grading/sanitizer_reports.h"
#include "grading/second_opinion.h"
#include "grading/trace_records.h"
#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"
#include "toolchain/nvcc_trial.h"
#include "toolchain/ptx_engine.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

constexpr int signal_exit_base = 128;
constexpr Limits unattended_limits{
    .cpu_seconds = 60, .wall_seconds = 360, .memory_mb = 8192, .processes = 1024, .output_mb = 16, .file_mb = 256};

/// Empty if the program met no limit.
std::string limit_in_words(Ending ending) {
    const Limits& most = unattended_limits;
    switch (ending) {
        case Ending::time_limit:
            return fmt::format("{:.0f} s of processor time, or {:.0f} s in all", most.cpu_seconds, most.wall_seconds);
        case Ending::memory_limit: return fmt::format("{} MB of memory", most.memory_mb);
        case Ending::process_limit: return fmt::format("{} processes and threads", most.processes);
        case Ending::output_limit:
            return fmt::format("{} MB of output, or {} MB in a file", most.output_mb, most.file_mb);
        default: return "";
    }
}

class ProgramRun {
public:
    explicit ProgramRun(const ProgramRequest& request) : request_(request), libraries_(request.libraries) {
        for (const std::string& file : request.files) add_unit(file);
        if (units_.empty()) throw Error("there is nothing to build: give a .cu, .cpp or .c file");
        report_.profile = {{"kernels", Json::array()}, {"operations", Json::array()}, {"transfers", Json::object()}};
    }

    ProgramReport run() {
        if (request_.card && !is_cuda_) throw Error("--estimate is for CUDA, and this program has none");

        const bool asks_for_emulator = request_.debug || request_.engine != Engine::automatic;
        const GpuSearch search =
            is_cuda_ ? choose_gpu(asks_for_emulator ? Backend::emulator : request_.backend) : GpuSearch{};
        if (search.gpu) {
            run_with(*search.gpu);
        } else if (is_cuda_) {
            emulate();
        } else {
            report_.backend = "cpu";
            run_checked(build(request_.is_unchecked ? Target::optimised : Target::sanitized));
        }
        if (is_cuda_ && (!started_ || search.is_unusable)) add_note_on_nvcc(report_.notes);
        if (search.is_unusable) report_.notes.push_back(note_on_unusable(search));
        return report_;
    }

private:
    void add_unit(const fs::path& file) {
        const std::string bytes = read_file(file);
        const std::optional<std::string> text = decode_text(bytes);
        if (!text) throw Error(file.string() + " is not a text file");

        const std::string extension = file.extension().string();
        if (extension == ".h" || extension == ".hpp" || extension == ".cuh") return;  // the sources include them
        if (extension != ".cu" && extension != ".cpp" && extension != ".cc" && extension != ".cxx" &&
            extension != ".c" && extension != ".f90") {
            throw Error("cannot tell the language of " + file.string() +
                        ": its name should end in .cu, .cpp, .c or .f90");
        }

        if (extension == ".f90") libraries_.emplace_back("-lgfortran");
        const bool is_cuda_source = extension == ".cu" || (request_.is_all_cuda && extension != ".f90");
        is_cuda_ |= is_cuda_source || contains(*text, "<cuda_runtime") || contains(*text, "\"cuda_runtime") ||
                    contains(*text, "<cublas") || contains(*text, "<curand");

        Unit unit{.folder = fs::current_path(),
                  .file = fs::absolute(file).lexically_normal().string(),
                  .flags = request_.flags,
                  .is_staged = false,
                  .is_cuda = is_cuda_source};
        // A compiler would take these names for an option or a response file, so they stay absolute.
        const bool looks_like_option = file.string().starts_with('-') || file.string().starts_with('@');
        if (!looks_like_option) unit.file = file.string();

        if (contains(bytes, std::string_view("\0", 1))) {
            // The compilers cannot read UTF-16, so they get a copy that passes itself off as the original.
            const fs::path copy = scratch_.path() / file.filename();
            write_file(copy,
                       "#line 1 \"" + replace_all(replace_all(unit.file, "\\", "\\\\"), "\"", "\\\"") + "\"\n" + *text);
            unit.flags.push_back("-I" + fs::absolute(file).parent_path().string());
            unit.file = copy.string();
        }
        units_.push_back(unit);
    }

    Built build(Target target, const std::string& architecture = "", bool linked = true) const {
        const auto cuda_files =
            std::count_if(units_.begin(), units_.end(), [](const Unit& unit) { return unit.is_cuda; });
        BuildOptions options{.target = target,
                             .architecture = architecture,
                             .debug = request_.debug,
                             .separate_compilation = request_.separate_compilation && cuda_files > 1,
                             .is_unchecked = request_.is_unchecked,
                             .is_estimate = request_.card.has_value(),
                             .uses_openmp = request_.uses_openmp,
                             .jobs = core_count(),
                             .libraries = libraries_};

        const bool uses_nvcc = target == Target::gpu || target == Target::ptx;
        request_.on_step(uses_nvcc ? "building with nvcc" : "building");
        Built objects = compile(units_, options);

        // A program from elsewhere is written for nvcc's default, and may use a name that C++20 has taken, such as `lerp`.
        if (uses_nvcc && !objects.ok() && !objects.is_unsupported() && !objects.met_a_limit) {
            options.is_cpp17 = true;
            if (Built older = compile(units_, options); older.ok()) objects = std::move(older);
        }
        if (target == Target::ptx) request_.on_step(ptx_engine_step);
        return linked ? link(objects, false, options) : objects;
    }

    bool accept(const Built& built) {
        merge(report_.warnings, built.removed);
        merge(report_.warnings, built.warnings);
        if (built.ok()) return true;
        report_.diagnostics = built.errors;
        report_.exit_code = 1;
        return false;
    }

    void emulate() {
        report_.backend = "emulator";
        report_.engine = request_.engine == Engine::ptx ? "ptx" : "source";
        if (request_.engine == Engine::ptx) {
            require_ptx_engine();
            return run_checked(build(Target::ptx, emulated_architecture));
        }

        Built built = build(Target::emulator);
        if (built.ok() || built.breaks_a_rule || !nvcc_may_work()) return run_checked(built);
        if (request_.engine == Engine::source) {
            if (!built.is_unsupported())
                built =
                    with_second_opinion(std::move(built), [&] { return build(Target::gpu, emulated_architecture); });
            return run_checked(built);
        }

        // Where both engines find an error, g++'s words are those that the course explains.
        const std::optional<Built> as_ptx = if_nvcc_works([&] { return build(Target::ptx, emulated_architecture); });
        if (!as_ptx || (!as_ptx->ok() && !as_ptx->is_unsupported() && !built.is_unsupported()))
            return run_checked(built);
        report_.engine = "ptx";
        run_checked(*as_ptx);
    }

    std::string quicker_way(bool is_on_host) const {
        if (request_.is_unchecked) return "";
        if (report_.engine == "ptx" || is_on_host) return "--unchecked would be quicker, but looks only at bounds.";
        return "--engine ptx would be quicker, and --unchecked far quicker.";
    }

    void run_checked(const Built& built) {
        if (!accept(built)) return;

        Places places(built.executable(), {});
        std::vector<Json> records;
        Command command = command_for(built);
        command.environment = sanitizer_environment(scratch_.path());
        command.environment["WARPWISE_ALLOW"] = join(request_.allowed, ",");
        if (request_.is_unchecked) command.environment["WARPWISE_UNCHECKED"] = "1";
        if (request_.card) {
            command.environment[card_variable] = request_.card->figures;
            command.environment["OMP_WAIT_POLICY"] = "passive";  // threads take turns, so spinning would gain nothing
        }
        if (request_.counts) command.environment["WARPWISE_PROFILE"] = "1";
        if (request_.traces) command.environment["WARPWISE_TRACE"] = "1";
        if (request_.debug) use_debugger(command);
        command.waits_at_mistakes = request_.on_mistake != nullptr;
        command.on_record = [&](std::string_view text) {
            if (Json record = parse_record(text); !record.is_null()) take_record(std::move(record), records, places);
            return false;
        };

        const Outcome outcome = execute(command);
        const Findings findings = collect_findings(records, scratch_.path(), places);

        report_.diagnostics = findings.diagnostics;
        merge(report_.warnings, findings.warnings);
        if (request_.traces) report_.trace = read_trace(records, places);
        if (request_.counts) report_.profile = read_profile(records, places);
        if (request_.card) take_estimate(records, *request_.card, places);
        note_crash(outcome);
    }

    void take_estimate(const std::vector<Json>& records, const CardFile& card, Places& places) {
        const auto record = std::ranges::find(records, RecordType::estimate, type_of);
        if (record == records.end()) return;

        // Once a launch has been left out, what goes wrong is not known to be the program's doing.
        const bool has_left_out = !record->value("left_out", "").empty();
        if (!has_left_out && !report_.diagnostics.empty()) return;
        const std::vector<Diagnostic> consequences = std::exchange(report_.diagnostics, {});

        report_.estimate = {{"card", card.id}, {"card_name", card.name}};
        report_.estimate.update(read_program_estimate(*record, places));
        for (std::string& note : notes_on_estimate(*record, places)) report_.notes.push_back(std::move(note));
        if (consequences.empty()) return;
        report_.notes.push_back("That may be why it stopped early, at line " +
                                std::to_string(consequences.front().where.line) +
                                ". The estimate is of what it had done by then.");
    }

    void take_record(Json record, std::vector<Json>& records, Places& places) {
        const RecordType type = type_of(record);
        if (type == RecordType::progress) {
            if (request_.debug) return;
            request_.on_progress(places.in_words(record.value("message", "")),
                                 quicker_way(record.value("on_host", false)));
            return;
        }

        if (child::reports_mistake(type)) announce(record, places);
        records.push_back(std::move(record));
    }

    /// Only the first mistake is reported, unless it is a leak, which others may follow.
    void announce(const Json& record, Places& places) {
        if (!request_.on_mistake || has_mistake_) return;

        const std::vector<Diagnostic> found = collect_findings(std::vector<Json>(1, record), {}, places).diagnostics;
        has_mistake_ = !found.empty();
        if (has_mistake_ && found.front().kind != Kind::leak) request_.on_mistake(found.front());
    }

    /// With a GPU at hand the program runs there, as it would without Warpwise. Counts come only from the emulator.
    void run_with(const Gpu& gpu) {
        if ((request_.counts || request_.traces) && request_.backend == Backend::automatic) {
            emulate();
            const bool is_unsupported =
                !report_.diagnostics.empty() && report_.diagnostics.front().kind == Kind::unsupported;
            if (!is_unsupported || started_) return;
            report_.warnings = std::exchange(report_.diagnostics, {});
        }

        report_.backend = "gpu";
        report_.engine.clear();
        const Built objects = build(Target::gpu, gpu.architecture, false);
        if (!objects.ok() && request_.backend == Backend::automatic && is_for_older_cuda()) {
            report_.notes.emplace_back("The nvcc here does not compile this program, so the emulator ran it.");
            return emulate();
        }
        if (!accept(objects)) return;

        if (managed_memory_is_barred() && uses_managed_memory(objects.files)) {
            report_.notes.emplace_back(managed_memory_note);
            return emulate();
        }

        const Built built = build(Target::gpu, gpu.architecture);
        if (!accept(built)) return;

        std::optional<FileLock> lock;
        if (request_.unattended) lock.emplace(timing_lock(gpu.uuid));
        note_crash(execute(command_for(built)));
        report_.notes.push_back("That ran on " + gpu.name +
                                ", where mistakes can pass unseen. To have them named, add --backend emulator.");
    }

    bool is_for_older_cuda() const {
        const Built emulated = build(Target::emulator, "", false);
        return emulated.ok() && !emulated.removed.empty();
    }

    Command command_for(const Built& built) const {
        Command command{.argv = {built.executable().string()}, .keeps_streams = true};
        if (request_.unattended) {
            command = {.argv = command.argv,
                       .folder = request_.folder.empty() ? scratch_.path() : request_.folder,
                       .input = scratch_.path() / ".input",
                       .limits = unattended_limits,
                       .on_output = request_.on_output};
            write_file(command.input, request_.input);
        }
        command.argv.insert(command.argv.end(), request_.arguments.begin(), request_.arguments.end());
        return command;
    }

    void use_debugger(Command& command) const {
        const std::optional<fs::path> gdb = find_program("gdb");
        if (!gdb) throw Error("--debug needs gdb, which is not installed");
        command.argv.insert(command.argv.begin(),
                            {gdb->string(), "-q", "-x", (runtime_folder() / "debug.gdb").string(), "--args"});
        command.environment["WARPWISE_DEBUG"] = "1";
        command.environment["ASAN_OPTIONS"] += ":abort_on_error=1:detect_leaks=0";
    }

    Outcome execute(const Command& command) {
        request_.on_step("");
        started_ = true;
        Outcome outcome = warpwise::run(command);
        report_.output = outcome.output;
        report_.exit_code = outcome.ending == Ending::exited ? outcome.code : signal_exit_base + outcome.code;
        return outcome;
    }

    void note_crash(const Outcome& outcome) {
        if (const std::string limit = limit_in_words(outcome.ending); !limit.empty()) {
            report_.notes.push_back("The program was stopped at its limit of " + limit + ".");
        } else if (outcome.ending != Ending::exited && report_.diagnostics.empty()) {
            report_.notes.push_back(std::string("The program was ended by a signal: ") + strsignal(outcome.code) + ".");
        }
    }

    const ProgramRequest& request_;
    const ScratchFolder scratch_;
    std::vector<Unit> units_;
    std::vector<std::string> libraries_;
    bool is_cuda_ = false;
    bool started_ = false;
    bool has_mistake_ = false;
    ProgramReport report_;
};

}  // namespace

ProgramReport run_program(const ProgramRequest& request) { return ProgramRun(request).run(); }

}  // namespace warpwise
