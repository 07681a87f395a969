#include "course/hints.h"

#include <algorithm>

namespace warpwise {
namespace {

/// What to ask oneself about each kind of mistake, where the exercise has nothing closer to say.
const std::map<Kind, std::string> questions{
    {Kind::compile_error,
     "Read only the first error. Look at the line that it names and at the line above, where a missing `;` or `}` "
     "would be. Compare each name, letter by letter, with its declaration."},
    {Kind::missing,
     "The grader reads the file from the disk. Is it saved, under exactly the name that the task gives?"},
    {Kind::out_of_bounds,
     "Write down the smallest and the largest index that this line can use, and beside them the array's first and "
     "last. For which input do they part?"},
    {Kind::use_after_free, "Follow this memory from where it is made to where it ends. Which use comes after the end?"},
    {Kind::invalid_free,
     "List who frees this memory, and with what. Each allocation needs one free, of the matching kind."},
    {Kind::leak, "Follow every way out of the function, early returns too. On which is the memory not handed back?"},
    {Kind::uninitialized_read,
     "Go backwards from this line to where the value is first set. On which path, or for which element, is it not?"},
    {Kind::host_access_to_device_memory,
     "Mark each pointer on this line as host or device. The host may pass a device pointer on, and only a copy "
     "brings back what it points to."},
    {Kind::device_access_to_host_memory,
     "Mark each pointer that the kernel is given as host or device. Where was this one made?"},
    {Kind::bad_copy,
     "Read the call aloud: to where, from where, how many bytes, which way. Compare each answer with how the two "
     "arrays were made."},
    {Kind::invalid_launch,
     "Work out the numbers between `<<<` and `>>>` for the failing input. Is one 0, or is a block over 1,024?"},
    {Kind::shared_race,
     "Find the write and the read that the message names. What makes every thread finish the one before any starts "
     "the other? In a loop, ask again from the end of one turn to the start of the next."},
    {Kind::global_race,
     "Two threads use one element. Should they? If not, look at the index. If so, they need an atomic, a second "
     "array or a second launch."},
    {Kind::stream_race,
     "Draw a row for each stream, and put each call in its row. What makes the later one wait for the earlier?"},
    {Kind::missing_sync, "A launch returns at once. Between it and this line, what makes the host wait?"},
    {Kind::barrier_divergence,
     "Look at every `if` and loop around the barrier. Does each thread of the block, spare ones too, get there the "
     "same number of times?"},
    {Kind::misaligned_access,
     "Work out this address as a number of bytes from the array's start. Is it a multiple of the type's size?"},
    {Kind::wrong_execution_space, "Which side runs this line, and for which side is the thing that it uses declared?"},
    {Kind::undefined_behavior,
     "Put the failing input's numbers into this line by hand, one operation at a time, minding each one's type."},
    {Kind::endless_loop, "What must change for this loop to end, and which line changes it?"},
    {Kind::unsupported, "This exercise can be done with what its chapter teaches, all of which the emulator runs."},
};

std::string question_about(const Check& check, Status status) {
    if (status == Status::timeout) return questions.at(Kind::endless_loop);
    switch (check.kind) {
        case CheckKind::technique:
            return "Your results are right; what is left is how you get them. `--html` draws what each thread and "
                   "warp touched. Find the line that the message names, and ask what its neighbour thread does there.";
        case CheckKind::speed:
            return "Your results are right. Look for work that is done more often than it need be, and for hardware "
                   "that is left idle.";
        default:
            return "Take the input that the verdict shows, and work it through your code by hand. Where does the first "
                   "value differ from what the task asks for?";
    }
}

std::optional<Hint> hint_for_failure(const Exercise& exercise, const Result& result) {
    const auto own = [&](const std::string& cause, const std::string& otherwise) {
        return exercise.hints_by_cause.contains(cause) ? exercise.hints_by_cause.at(cause) : otherwise;
    };

    if (!result.diagnostics.empty()) {
        const Diagnostic& cause = result.diagnostics.front();
        const std::string kind(name_of(cause.kind));
        const std::string reading = "`warpwise explain " + kind + "` has an example and its cure.";
        return Hint{kind,
                    "About the " + kind + (cause.where.line > 0 ? " at line " + std::to_string(cause.where.line) : ""),
                    own(kind, questions.contains(cause.kind) ? questions.at(cause.kind) : reading)};
    }

    const auto failed = std::find_if(result.checks.begin(), result.checks.end(),
                                     [](const Check& check) { return check.status == CheckStatus::failed; });
    if (failed == result.checks.end()) return std::nullopt;
    const std::string general = question_about(*failed, result.status);
    return Hint{failed->name, "About \"" + failed->name + "\"",
                result.status == Status::timeout ? own("timeout", general) : own(failed->name, general)};
}

}  // namespace

std::vector<Hint> hints_for(const Exercise& exercise, const std::optional<Result>& attempt) {
    std::vector<Hint> hints;
    if (const std::optional<Hint> first = attempt ? hint_for_failure(exercise, *attempt) : std::nullopt)
        hints.push_back(*first);
    for (size_t i = 0; i < exercise.hints.size(); ++i) {
        const std::string number = std::to_string(i + 1);
        hints.push_back({number, "Hint " + number + " of " + std::to_string(exercise.hints.size()), exercise.hints[i]});
    }
    return hints;
}

}  // namespace warpwise
